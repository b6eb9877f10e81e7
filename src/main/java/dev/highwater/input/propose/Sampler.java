package dev.highwater.input.propose;

import dev.highwater.format.CsvHints;
import dev.highwater.format.FileOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.input.LakeFile;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Opens files for one discovery, within its bounds. A file that cannot be read becomes a note. */
public final class Sampler {

    /** Of one table; for hourly input, of each of its three kinds of folder. */
    public static final int FILES_PER_TABLE = 12;

    private static final int MAX_FILES = 5000;
    private static final long MAX_BYTES = 1L << 30;

    private final Storage storage;
    private final Limits limits;
    private final CsvHints hints;
    private int files;
    private long bytes;

    Sampler(Storage storage, Limits limits, CsvHints hints) {
        this.storage = storage;
        this.limits = limits;
        this.hints = hints;
    }

    /** The first, the last, and some at even steps between them. */
    public static <T> List<T> spread(List<T> all) {
        return all.size() <= FILES_PER_TABLE
                ? all
                : IntStream.range(0, FILES_PER_TABLE)
                        .mapToObj(step -> all.get(step * (all.size() - 1) / (FILES_PER_TABLE - 1)))
                        .toList();
    }

    boolean isSpent() {
        return files >= MAX_FILES || bytes >= MAX_BYTES;
    }

    public Optional<FileOutline> outline(Entry.File file, FileFormat format, Notes notes) {
        return read(file, format, UndefinedFile::outline, notes);
    }

    /** For a file whose producer tells how it is written. What the user has said of it still comes first. */
    public Optional<FileOutline> outline(Entry.File file, FileFormat format, CsvHints known, Notes notes) {
        CsvHints both = new CsvHints(
                hints.delimiter() == null ? known.delimiter() : hints.delimiter(),
                hints.header() == null ? known.header() : hints.header(),
                hints.skipRows());
        charge(file);
        return attempt(() -> new UndefinedFile(storage, file, format, limits, both).outline(), notes);
    }

    /** Reads what the function will of a file. */
    public <T> Optional<T> read(Entry.File file, FileFormat format, Function<UndefinedFile, T> reading, Notes notes) {
        charge(file);
        return attempt(() -> reading.apply(new UndefinedFile(storage, file, format, limits, hints)), notes);
    }

    /** Counts a file that is about to be sampled against the bounds. */
    public void charge(Entry.File file) {
        files++;
        bytes += Math.min(file.size(), FileSample.MAX_BYTES);
    }

    public Optional<SampledFile> sample(FileOutline outline, FileRole role, Notes notes) {
        return attempt(() -> SampledFile.of(outline, role, outline.sample()), notes);
    }

    /** Reads the sampled rows as a refresh of the table would. What would stop it becomes a decision. */
    public void tryOut(TableSpec table, List<LakeFile> sampled, Notes notes) {
        for (LakeFile file : sampled) {
            try {
                TrialRead.of(storage, file, table, limits, row -> {}).report(notes);
            } catch (HighwaterException e) {
                Notes.rethrowOutage(e);
                notes.decide(e.failure().column(), failing(e));
            }
        }
    }

    /** Shows the good ones among a file's sampled rows. Its faults are left for {@link #tryOut} to tell. */
    public void observe(TableSpec table, LakeFile file, Consumer<Row> observer) {
        try {
            TrialRead.of(storage, file, table, limits, observer);
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
        }
    }

    /** See {@link DeleteCheck#of}. */
    public DeleteCheck checkDeletes(TableSpec table, List<LakeFile> all, boolean isAll) {
        DeleteCheck check = DeleteCheck.of(storage, table, limits, all, isAll);
        bytes += check.bytesRead();
        return check;
    }

    /** The format that the file's first bytes show; empty for what is no table in any, or cannot be opened. */
    public Optional<FileFormat> formatOf(Entry.File file, Notes notes) {
        files++;
        return attempt(() -> FileSignature.formatOf(new UndefinedFile(storage, file, FileFormat.CSV, limits)), notes)
                .flatMap(Function.identity());
    }

    private static String failing(HighwaterException e) {
        return "%s. A refresh that meets this file fails with %s"
                .formatted(e.failure().message(), e.failure().code());
    }

    private static <T> Optional<T> attempt(Supplier<T> reading, Notes notes) {
        try {
            return Optional.of(reading.get());
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            notes.add(failing(e));
            return Optional.empty();
        }
    }
}
