package dev.highwater.model;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a table's files lie within its source. Paths have no leading or trailing slash. */
public sealed interface Input {

    InputType type();

    FileFormat formatOf(FileRole role);

    /** Whether CSV files in this role have a header, if that is not left to the table's dialect. */
    default Optional<Boolean> headerOf(FileRole role) {
        return Optional.empty();
    }

    default String label() {
        return type().label();
    }

    /** Whether its files belong to hours, so that a table has a cutoff and is processed until a time. */
    default boolean hasHours() {
        return type().hasHours();
    }

    /** The pattern whose variables columns can take their values from. */
    default Optional<PathPattern> pathPattern() {
        return Optional.empty();
    }

    /** The folder of the initial records, where those lie apart from the changes. */
    default Optional<String> initialFolder() {
        return Optional.empty();
    }

    /** Whether an edit from the other input to this one leaves the present rows right. */
    default boolean readsSameFilesAs(Input other) {
        return equals(other);
    }

    /**
     * A folder of initial records, and a folder for each hour of changes.
     *
     * @param extensions of the files to read; without them, each format's own
     */
    record Hourly(
            String root,
            String fullFolder,
            String incrementalFolder,
            Files full,
            Files upserts,
            Files deletes,
            @Nullable Extensions extensions)
            implements Input {

        public static final String FULL_FOLDER = "FullData";
        public static final String INCREMENTAL_FOLDER = "IncrementalData";

        /** How the files in one kind of folder are written. */
        public record Files(FileFormat format, @Nullable Boolean header) {}

        public static Hourly of(String root, FileFormat format) {
            Files files = new Files(format, null);
            return new Hourly(root, FULL_FOLDER, INCREMENTAL_FOLDER, files, files, files, null);
        }

        @Override
        public InputType type() {
            return InputType.HOURLY;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return filesOf(role).format();
        }

        @Override
        public Optional<Boolean> headerOf(FileRole role) {
            return Optional.ofNullable(filesOf(role).header());
        }

        public Extensions extensionsOf(FileRole role) {
            return extensions == null ? formatOf(role).extensions() : extensions;
        }

        /** Files that further extensions let in are like files that came late. */
        @Override
        public boolean readsSameFilesAs(Input other) {
            return other instanceof Hourly was
                    && root.equals(was.root)
                    && fullFolder.equals(was.fullFolder)
                    && incrementalFolder.equals(was.incrementalFolder)
                    && Stream.of(FileRole.values())
                            .allMatch(role -> formatOf(role) == was.formatOf(role)
                                    && extensionsOf(role).includes(was.extensionsOf(role)));
        }

        private Files filesOf(FileRole role) {
            return switch (role) {
                case FULL -> full;
                case UPSERTS -> upserts;
                case DELETES -> deletes;
            };
        }

        @Override
        public Optional<String> initialFolder() {
            return Optional.of((root.isEmpty() ? "" : root + "/") + fullFolder);
        }
    }

    /** Every file that a pattern picks. */
    record FileSet(PathPattern pattern, FileFormat format, OnRemoved onRemoved) implements Input {

        @Override
        public InputType type() {
            return InputType.FILESET;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return format;
        }

        @Override
        public Optional<PathPattern> pathPattern() {
            return Optional.of(pattern);
        }

        @Override
        public boolean readsSameFilesAs(Input other) {
            return other instanceof FileSet set && pattern.equals(set.pattern) && format == set.format;
        }
    }

    /** The data files of a Delta table's latest snapshot. */
    record Delta(String root) implements Input {

        @Override
        public InputType type() {
            return InputType.DELTA;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return FileFormat.PARQUET;
        }
    }

    /** What becomes of the rows of a file that has left a file set. */
    enum OnRemoved implements WireName {
        KEEP,
        DELETE;

        public static final OnRemoved DEFAULT = KEEP;
    }
}
