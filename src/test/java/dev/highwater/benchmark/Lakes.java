package dev.highwater.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Generates the lakes, and keeps them for later runs.
 *
 * <p>The usual table has every tenth key of the large one. So the very same hour of changes reaches all over both.
 */
final class Lakes {

    static final String UPSERTS = "Upserts/part.csv";
    static final String DELETES = "Deletes/part.csv";

    /** To be raised with any change to what is generated, so that lakes kept from before are not used. */
    private static final int EDITION = 1;

    private static final int ROWS = 2_000_000;
    private static final int FILES = 8;
    private static final int MANY_FILES = 10_000;
    private static final int SMALL_FILES = 1_000;
    private static final int ROWS_IN_SMALL_FILE = 200;
    private static final int KEY_STEP = 10;
    private static final int UPDATES_AN_HOUR = 18_000;
    private static final int INSERTS_AN_HOUR = 2_000;
    private static final int DELETES_AN_HOUR = 2_000;
    private static final int ROWS_IN_TINY_FILE = 10;

    /** Above every key of the usual rows. */
    private static final long FIRST_NEW_KEY = 1L << 36;

    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration YEAR = Duration.ofDays(365);
    private static final Instant FIRST_DAY = Instant.parse("2023-01-01T00:00:00Z");
    private static final Instant FIRST_HOUR = FIRST_DAY.plus(YEAR);
    private static final DateTimeFormatter HOUR_FOLDER = DateTimeFormatter.ofPattern(
                    "'IncrementalData'/uuuu/MM/dd/HH/", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private record Changes(Instant start, List<Sale> upserts, List<Sale> deletes) {}

    private final Options options;
    private final Path scratch;
    private final int rows;
    private final int dayRows;

    Lakes(Options options, Path scratch) {
        this(options, scratch, options.dayRows());
    }

    Lakes(Options options, Path scratch, int dayRows) {
        this.options = options;
        this.scratch = scratch;
        this.rows = options.scaled(ROWS);
        this.dayRows = options.scaled(dayRows);
    }

    Lake usual() throws IOException {
        return kept("usual", lake -> fullData(FILES, KEY_STEP, ".csv", lake::writeCsv));
    }

    /** The rows of each file of {@link #usual}. */
    Stream<Stream<Sale>> usualFiles() {
        return IntStream.range(0, FILES).mapToObj(file -> rowsOfFile(file, FILES, KEY_STEP));
    }

    /** Keys of {@link #usual} from all over it, each once and in no order. */
    long[] randomKeys(int count) {
        return new SplittableRandom(count)
                .longs(0, rows)
                .distinct()
                .limit(count)
                .map(index -> index * KEY_STEP)
                .toArray();
    }

    static Stream<Sale> newSales(long count) {
        return LongStream.range(FIRST_NEW_KEY, FIRST_NEW_KEY + count).mapToObj(id -> Sale.of(id, 0, FIRST_DAY, DAY));
    }

    Lake parquet() throws IOException {
        return kept("parquet", lake -> fullData(FILES, KEY_STEP, ".parquet", lake::writeParquet));
    }

    Lake json() throws IOException {
        return kept("json", lake -> fullData(FILES, KEY_STEP, ".jsonl", lake::writeJson));
    }

    Lake avro() throws IOException {
        return kept("avro", lake -> fullData(FILES, KEY_STEP, ".avro", lake::writeAvro));
    }

    Lake oneFile() throws IOException {
        return kept("one-file", lake -> fullData(1, KEY_STEP, ".csv", lake::writeCsv));
    }

    Lake manyFiles() throws IOException {
        return kept("many-files", lake -> fullData(options.scaled(MANY_FILES), KEY_STEP, ".csv", lake::writeCsv));
    }

    /** Files of the size of {@link #manyFiles}, and a tenth as many. */
    Lake smallFiles() throws IOException {
        return kept("small-files", lake -> writeEqualFiles(lake, options.scaled(SMALL_FILES), ROWS_IN_SMALL_FILE));
    }

    /** As many files as {@link #usual}, with next to no rows. */
    Lake tiny() throws IOException {
        return kept("tiny", lake -> writeEqualFiles(lake, FILES, ROWS_IN_TINY_FILE));
    }

    /** How many more rows {@link #usual} has than {@link #tiny}. */
    int rowsBeyondTiny() {
        return rows - FILES * ROWS_IN_TINY_FILE;
    }

    Lake large() throws IOException {
        return kept("large", lake -> fullData(FILES, 1, ".csv", lake::writeCsv));
    }

    /** An hour of changes, counted from 0, in which no key comes twice. */
    Lake hour(int number) throws IOException {
        return kept("hour-" + number, lake -> {
            Changes changes = changesOf(number);
            lake.writeCsv(HOUR_FOLDER.format(changes.start()) + UPSERTS, changes.upserts().stream());
            lake.writeCsv(
                    HOUR_FOLDER.format(changes.start()) + DELETES,
                    "id,modified",
                    changes.deletes().stream().map(sale -> sale.id() + "," + sale.modified()));
        });
    }

    /** One version of an hour that updates so many keys of {@link #usual}. Each version is later than the one before. */
    Lake smallHour(int version, int keys) throws IOException {
        return kept("small-hour-%d-of-%d".formatted(version, keys), lake -> {
            Instant changed = FIRST_HOUR.plusSeconds(version);
            lake.writeCsv(
                    HOUR_FOLDER.format(FIRST_HOUR) + UPSERTS,
                    LongStream.range(0, keys)
                            .mapToObj(key -> Sale.of(
                                    key * (rows / ROWS_IN_TINY_FILE) * KEY_STEP,
                                    version,
                                    changed,
                                    Duration.ofSeconds(1))));
            lake.writeCsv(HOUR_FOLDER.format(FIRST_HOUR) + DELETES, "id,modified", Stream.empty());
        });
    }

    /** The rows of {@link #usual}, as the initial files of a change log. */
    Lake initial(LogForm form) throws IOException {
        return kept(
                "initial-" + form,
                lake -> fullData(FILES, KEY_STEP, "", (path, sales) -> form.writeInitial(lake, path, sales)));
    }

    /** The changes of {@link #hour}, in one file of a change log. */
    Lake hour(int number, LogForm form) throws IOException {
        return kept("hour-%d-%s".formatted(number, form), lake -> {
            Changes changes = changesOf(number);
            form.writeChanges(
                    lake,
                    HOUR_FOLDER.format(changes.start()) + "part",
                    (number + 1L) << Integer.SIZE,
                    changes.upserts(),
                    changes.deletes());
        });
    }

    /** The rows of {@link #usual} in a day's folder. From the second day on, every hundredth has that day's values. */
    Lake snapshot(int day) throws IOException {
        return kept(
                "snapshot-" + day,
                lake -> fullData(
                        FILES,
                        KEY_STEP,
                        ".csv",
                        (path, sales) -> lake.writeCsv(
                                LocalDate.ofInstant(startOf(day), ZoneOffset.UTC) + "/"
                                        + Path.of(path).getFileName(),
                                sales.map(sale -> sale.id() % (100 * KEY_STEP) == 0
                                        ? Sale.of(sale.id(), day, FIRST_DAY, YEAR)
                                        : sale))));
    }

    /** A tiny file of new keys for each hour up to now. It is not kept, because a schedule looks back from the present. */
    Lake recentHours(Duration span) throws IOException {
        Lake lake = new Lake(Files.createTempDirectory(scratch, "hours-"));
        Instant first = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(span);
        lake.writeCsv("FullData/part.csv", sales(-1, ROWS_IN_TINY_FILE, id -> Sale.of(id, 0, FIRST_DAY, HOUR)));
        for (int hour = 0; hour < span.toHours(); hour++) {
            Instant start = first.plus(HOUR.multipliedBy(hour));
            lake.writeCsv(
                    HOUR_FOLDER.format(start) + UPSERTS,
                    sales(hour, ROWS_IN_TINY_FILE, id -> Sale.of(id, 0, start, HOUR)));
        }
        return lake;
    }

    /** A file for each day. */
    Lake days(int count) throws IOException {
        return kept(
                "days-%d-of-%d".formatted(count, dayRows),
                lake -> IntStream.range(0, count)
                        .parallel()
                        .forEach(day -> writeDay(lake, day, UnaryOperator.identity())));
    }

    /**
     * A day's file in which every n-th row has the values of this version.
     *
     * @param keepsLines whether those keep their names, whose line breaks otherwise shift all rows after them
     */
    Lake correctedDay(int day, int version, int everyNth, boolean keepsLines) throws IOException {
        return kept(
                "day-%d-of-%d-version-%d-every-%d-%s".formatted(day, dayRows, version, everyNth, keepsLines),
                lake -> writeDay(lake, day, first -> {
                    if (first.id() % everyNth != 0) {
                        return first;
                    }
                    Sale corrected = Sale.of(first.id(), version, startOf(day), DAY);
                    return keepsLines ? corrected.withName(first.name()) : corrected;
                }));
    }

    static Instant startOf(int day) {
        return FIRST_DAY.plus(DAY.multipliedBy(day));
    }

    private Changes changesOf(int hour) {
        Instant start = FIRST_HOUR.plus(HOUR.multipliedBy(hour));
        int updates = options.scaled(UPDATES_AN_HOUR);
        int inserts = options.scaled(INSERTS_AN_HOUR);
        long[] present = new SplittableRandom(hour)
                .longs(0, rows)
                .distinct()
                .limit(updates + (long) options.scaled(DELETES_AN_HOUR))
                .toArray();
        long firstNew = rows + (long) hour * inserts;
        LongFunction<Sale> change = index -> Sale.of(index * KEY_STEP, hour + 1, start, HOUR);
        return new Changes(
                start,
                LongStream.concat(Arrays.stream(present, 0, updates), LongStream.range(firstNew, firstNew + inserts))
                        .mapToObj(change)
                        .toList(),
                Arrays.stream(present, updates, present.length).mapToObj(change).toList());
    }

    private static void writeEqualFiles(Lake lake, int files, int rowsInFile) {
        IntStream.range(0, files)
                .forEach(file -> lake.writeCsv(
                        "FullData/part-" + file + ".csv",
                        sales(file, rowsInFile, id -> Sale.of(id, 0, FIRST_DAY, YEAR))));
    }

    private void writeDay(Lake lake, int day, UnaryOperator<Sale> correction) {
        Instant start = startOf(day);
        lake.writeCsv(
                LocalDate.ofInstant(start, ZoneOffset.UTC) + "/part.csv",
                sales(day, dayRows, id -> Sale.of(id, 0, start, DAY)).map(correction));
    }

    private static Stream<Sale> sales(long file, int rowsInFile, LongFunction<Sale> byId) {
        return LongStream.range(file * rowsInFile, (file + 1) * rowsInFile).mapToObj(byId);
    }

    private void fullData(int files, int keyStep, String extension, BiConsumer<String, Stream<Sale>> writer) {
        IntStream.range(0, files)
                .parallel()
                .forEach(file -> writer.accept(
                        String.format(Locale.ROOT, "FullData/part-%05d%s", file, extension),
                        rowsOfFile(file, files, keyStep)));
    }

    private Stream<Sale> rowsOfFile(int file, int files, int keyStep) {
        long total = (long) rows * KEY_STEP / keyStep;
        return LongStream.range(total * file / files, total * (file + 1) / files)
                .mapToObj(index -> Sale.of(index * keyStep, 0, FIRST_DAY, YEAR));
    }

    /** A lake gets its name only once it is whole. */
    private Lake kept(String name, Consumer<Lake> generator) throws IOException {
        Path folder = options.folder()
                .resolve("lakes-%d-scale-%s".formatted(EDITION, options.scale()))
                .resolve(name);
        if (Files.notExists(folder)) {
            Lake draft = new Lake(Files.createDirectory(scratch.resolve("draft")));
            generator.accept(draft);
            draft.flush();
            Files.createDirectories(folder.getParent());
            Files.move(draft.folder(), folder);
        }
        return new Lake(folder);
    }
}
