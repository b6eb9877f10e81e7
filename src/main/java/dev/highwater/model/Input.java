package dev.highwater.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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

    /** How a sentence names all of its rows at one time. */
    default String wholeName() {
        return label();
    }

    /** Whether its files belong to hours, so that a table has a cutoff and is processed until a time. */
    default boolean hasHours() {
        return false;
    }

    /** Whether its files belong to no hours, and a scheduled refresh still passes over those whose paths date them early. */
    default boolean looksBackByPath() {
        return false;
    }

    /** The span that a file's date stands for. A cutoff takes in the whole of the span that it falls into. */
    default Grain period() {
        return Grain.HOUR;
    }

    /** Present for a change log, whose records carry their own operation and order, and whose files are read as they appear. */
    default Optional<ChangeFields> changeFields() {
        return Optional.empty();
    }

    /** Whether it names files of nothing but upserts, which an empty table starts from. */
    default boolean hasInitialFiles() {
        return initialFolder().isPresent();
    }

    /** Whether only the source's catalog can say where its files are. */
    default boolean needsCatalog() {
        return false;
    }

    /** Whether a deleted row is found by reading it again, which must then give the values that it gave. */
    default boolean retractsRows() {
        return false;
    }

    /** How a sentence names what says which columns there are. */
    default String schemaName() {
        return "the file";
    }

    default Readiness readiness() {
        return Readiness.AT_ONCE;
    }

    /** The patterns whose variables columns can take their values from. */
    default List<PathPattern> pathPatterns() {
        return List.of();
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
            @Nullable Extensions extensions,
            Grain period)
            implements Input {

        public static final String FULL_FOLDER = "FullData";
        public static final String INCREMENTAL_FOLDER = "IncrementalData";

        /** How the files in one kind of folder are written. */
        public record Files(FileFormat format, @Nullable Boolean header) {}

        public static Hourly of(String root, FileFormat format) {
            return of(root, format, Grain.HOUR);
        }

        public static Hourly of(String root, FileFormat format, Grain period) {
            Files files = new Files(format, null);
            return new Hourly(root, FULL_FOLDER, INCREMENTAL_FOLDER, files, files, files, null, period);
        }

        @Override
        public InputType type() {
            return InputType.HOURLY;
        }

        @Override
        public String label() {
            return period == Grain.DAY ? "Daily folders" : type().label();
        }

        @Override
        public boolean hasHours() {
            return true;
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
                    && period == was.period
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

    /**
     * Every file that a pattern picks.
     *
     * @param looksBackByPath only with a pattern that binds a date
     */
    record FileSet(
            PathPattern pattern, FileFormat format, OnRemoved onRemoved, Readiness readiness, boolean looksBackByPath)
            implements Input {

        @Override
        public Grain period() {
            return looksBackByPath ? pattern.dateGrain().orElseThrow() : Grain.HOUR;
        }

        @Override
        public InputType type() {
            return InputType.FILESET;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return format;
        }

        @Override
        public List<PathPattern> pathPatterns() {
            return List.of(pattern);
        }

        @Override
        public boolean readsSameFilesAs(Input other) {
            return other instanceof FileSet set && pattern.equals(set.pattern) && format == set.format;
        }
    }

    /**
     * Files of records that each change one key.
     *
     * @param initial picks the files of the first load, which hold nothing but upserts
     */
    record Changes(
            List<PathPattern> patterns,
            @Nullable PathPattern initial,
            FileFormat format,
            ChangeFields fields,
            Readiness readiness)
            implements Input {

        @Override
        public InputType type() {
            return InputType.CHANGES;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return format;
        }

        @Override
        public boolean hasHours() {
            return patterns.stream().anyMatch(pattern -> pattern.dateGrain().isPresent());
        }

        @Override
        public Grain period() {
            return patterns.stream()
                    .flatMap(pattern -> pattern.dateGrain().stream())
                    .max(Comparator.naturalOrder())
                    .orElse(Grain.HOUR);
        }

        @Override
        public Optional<ChangeFields> changeFields() {
            return Optional.of(fields);
        }

        @Override
        public boolean hasInitialFiles() {
            return initial != null;
        }

        @Override
        public List<PathPattern> pathPatterns() {
            return Stream.concat(patterns.stream(), Stream.ofNullable(initial)).toList();
        }

        /** Files that further patterns let in are like files that came late. A file's date is that of the first pattern that picks it. */
        @Override
        public boolean readsSameFilesAs(Input other) {
            return other instanceof Changes was
                    && Collections.indexOfSubList(patterns, was.patterns) == 0
                    && hasHours() == was.hasHours()
                    && period() == was.period()
                    && Objects.equals(initial, was.initial)
                    && format == was.format
                    && fields.includes(was.fields);
        }
    }

    /** Exports of the whole table, of which the newest counts. */
    record Snapshots(PathPattern pattern, FileFormat format, Readiness readiness) implements Input {

        @Override
        public InputType type() {
            return InputType.SNAPSHOTS;
        }

        @Override
        public String wholeName() {
            return "snapshot";
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return format;
        }

        @Override
        public List<PathPattern> pathPatterns() {
            return List.of(pattern);
        }

        @Override
        public boolean readsSameFilesAs(Input other) {
            return other instanceof Snapshots was && pattern.equals(was.pattern) && format == was.format;
        }
    }

    /** One entity's changes, in the time folders that Synapse Link for Dataverse writes. */
    record SynapseLink(String root, String entity) implements Input {

        public static final String ID = "Id";
        public static final String IS_DELETE = "IsDelete";

        public static final ChangeFields FIELDS = new ChangeFields(
                new OperationField(
                        IS_DELETE,
                        List.of(
                                new OperationField.Meaning(null, Operation.UPSERT),
                                new OperationField.Meaning("", Operation.UPSERT),
                                new OperationField.Meaning("False", Operation.UPSERT),
                                new OperationField.Meaning("false", Operation.UPSERT),
                                new OperationField.Meaning("True", Operation.DELETE),
                                new OperationField.Meaning("true", Operation.DELETE))),
                "",
                "",
                List.of(
                        new OrderField("versionnumber", ColumnType.INTEGER, null, true),
                        OrderField.of("SinkModifiedOn", ColumnType.DATETIME)),
                null);

        @Override
        public InputType type() {
            return InputType.SYNAPSE_LINK;
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return FileFormat.CSV;
        }

        /** The model.json of its folder serves a file as a header. */
        @Override
        public Optional<Boolean> headerOf(FileRole role) {
            return Optional.of(true);
        }

        @Override
        public boolean hasHours() {
            return true;
        }

        @Override
        public Optional<ChangeFields> changeFields() {
            return Optional.of(FIELDS);
        }
    }

    /** The data files of a Delta table's latest snapshot. */
    record Delta(String root) implements Input {

        @Override
        public InputType type() {
            return InputType.DELTA;
        }

        @Override
        public String schemaName() {
            return "the Delta table";
        }

        @Override
        public FileFormat formatOf(FileRole role) {
            return FileFormat.PARQUET;
        }
    }

    /** The data files of an Iceberg table's current snapshot. */
    sealed interface Iceberg extends Input {

        @Override
        default InputType type() {
            return InputType.ICEBERG;
        }

        @Override
        default boolean retractsRows() {
            return true;
        }

        @Override
        default String schemaName() {
            return "the Iceberg table";
        }

        /** The usual one. The table's metadata names each file's own. */
        @Override
        default FileFormat formatOf(FileRole role) {
            return FileFormat.PARQUET;
        }
    }

    record IcebergByFolder(String root) implements Iceberg {}

    record IcebergByName(IcebergName name) implements Iceberg {

        @Override
        public boolean needsCatalog() {
            return true;
        }
    }

    /** What becomes of the rows of a file that has left a file set. */
    enum OnRemoved implements WireName {
        KEEP,
        DELETE;

        public static final OnRemoved DEFAULT = KEEP;
    }
}
