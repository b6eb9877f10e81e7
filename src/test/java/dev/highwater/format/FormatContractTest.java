package dev.highwater.format;

import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.highwater.format.csv.Sample;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Input;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.PathValue;
import dev.highwater.model.Policies;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the rest of the service relies on, whatever a file's format is. */
@ParameterizedClass
@EnumSource(FileFormat.class)
class FormatContractTest {

    private static final String FILE = "people";
    private static final Instant NOON = Instant.parse("2024-05-01T12:00:00Z");
    private static final Column ID = Column.of("id", ColumnType.INTEGER);
    private static final Column MODIFIED = Column.of("modified", ColumnType.DATETIME);
    private static final Column NAME = Column.of("name", ColumnType.STRING);
    private static final List<Column> PEOPLE = List.of(ID, MODIFIED, NAME);

    private final List<SeekableByteChannel> channels = new CopyOnWriteArrayList<>();
    private FileRole role = FileRole.UPSERTS;
    private Limits limits = Limits.DEFAULT;

    @Parameter
    FileFormat format;

    @TempDir
    Path folder;

    @AfterEach
    void everyChannelIsClosedHoweverTheReadingEnded() {
        assertThat(channels).noneMatch(SeekableByteChannel::isOpen);
    }

    @Test
    void rowsComeInOrderWithTheirLines() throws IOException {
        write(row(1, NOON, "Zoë, \"Z\" 😀"), row(Long.MIN_VALUE, NOON.plusNanos(1000), ""), row(3, NOON, null));

        Records read = read(PEOPLE);

        assertThat(read.rows)
                .containsExactly(
                        "1|2024-05-01T12:00:00Z|Zoë, \"Z\" 😀",
                        "-9223372036854775808|2024-05-01T12:00:00.000001Z|",
                        "3|2024-05-01T12:00:00Z|null");
        assertThat(read.lines).containsExactly(line(0), line(1), line(2));
        assertThat(read.operations).containsOnly(Operation.UPSERT);
        assertThat(channels).isNotEmpty();
    }

    @Test
    void threadsThatShareAFileGetEachRowOnceAndPartsThatAddUpToItsSize() throws IOException {
        int count = writeLargeFile();
        List<Long> sizes = new CopyOnWriteArrayList<>();
        Map<Long, String> byLine = new TreeMap<>();

        try (OpenFile file = open(PEOPLE)) {
            List<CompletableFuture<Records>> threads = Stream.generate(() ->
                            CompletableFuture.supplyAsync(() -> drain(file, sizes), task -> new Thread(task).start()))
                    .limit(4)
                    .toList();
            for (Records read : threads.stream().map(CompletableFuture::join).toList()) {
                IntStream.range(0, read.rows.size())
                        .forEach(i -> byLine.merge(read.lines.get(i), read.rows.get(i), String::concat));
            }
            assertThat(file.nextPart()).isNull();
        }

        assertThat(List.copyOf(byLine.values())).isEqualTo(read(PEOPLE).rows);
        assertThat(List.copyOf(byLine.keySet()))
                .isEqualTo(IntStream.range(0, count).mapToObj(this::line).toList());
        assertThat(sizes).hasSizeGreaterThan(1);
        assertThat(sizes.stream().mapToLong(Long::longValue).sum()).isEqualTo(Files.size(folder.resolve(FILE)));
    }

    @Test
    void columnsAreFoundByNameAndTheOthersAreReported() throws IOException {
        write(row(1, NOON, "Ada"));
        List<Column> declared = List.of(Column.found("changed", ColumnType.DATETIME, "MODI_FIED"), ID);

        assertThat(read(declared).rows).containsExactly("2024-05-01T12:00:00Z|1");
        try (OpenFile file = open(declared)) {
            assertThat(file.undeclaredColumns())
                    .containsExactly(new OpenFile.UndeclaredColumn("name", ColumnType.STRING));
        }
    }

    @Test
    void aMissingColumnFailsTheFile() throws IOException {
        write(row(1, NOON, "Ada"));

        // In JSON, a key that the objects lack is null as long as they have some other column.
        Column city = Sample.column("city");
        Failure failure = failure(format == FileFormat.JSON ? List.of(city) : List.of(ID, MODIFIED, city));

        assertThat(failure.code()).isEqualTo(ErrorCode.MISSING_COLUMN);
        assertThat(failure.column()).isEqualTo("city");
    }

    @Test
    void aDefaultStandsInForANullAndForAnOptionalColumn() throws IOException {
        write(row(1, NOON, null), row(2, NOON, "Bo"));

        assertThat(read(plus("name;string;default=nobody", "city;string;optional", "rank;integer;optional;default=7"))
                        .rows)
                .containsExactly("1|2024-05-01T12:00:00Z|nobody|null|7", "2|2024-05-01T12:00:00Z|Bo|null|7");
    }

    @Test
    void textIsTransformedAndParsedAsItsColumnIsDeclared() throws IOException {
        write(row(1, NOON, " ab "));
        assertThat(read(plus("name;string;trim;upper")).rows).containsExactly("1|2024-05-01T12:00:00Z|AB");

        write(row(1, NOON, "03/04/2024"), row(2, NOON, "13/04/2024"));
        assertThat(read(plus("name;date")).rows)
                .containsExactly("1|2024-05-01T12:00:00Z|2024-04-03", "2|2024-05-01T12:00:00Z|2024-04-13");
    }

    @Test
    void aPathColumnIgnoresAFieldOfItsName() throws IOException {
        write(row(1, NOON, "Ada"), row(2, NOON, "Bo"));

        assertThat(read(plus("name;string;fromPath=relativePath")).rows)
                .containsExactly("1|2024-05-01T12:00:00Z|people", "2|2024-05-01T12:00:00Z|people");
    }

    @Test
    void aDeleteHasOnlyItsKeyAndTime() throws IOException {
        role = FileRole.DELETES;
        write(row(1, NOON, "no integer"), row(2, null, null), row(null, NOON, null));

        Records read = read(plus("name;integer", "city"));

        assertThat(read.rows).containsExactly("1|2024-05-01T12:00:00Z|null|null", "2|null|null|null");
        assertThat(read.badRows).extracting(BadRow::line).containsExactly(line(2));
        assertThat(read.operations).containsExactly(Operation.DELETE, Operation.DELETE, Operation.DELETE);
        try (OpenFile file = open(plus())) {
            assertThat(file.undeclaredColumns()).isEmpty();
        }
    }

    @Test
    void badRowsAreReportedAndLeaveTheOthersAlone() throws IOException {
        write(row(1, NOON, "seven"), row(null, NOON, "22"), row(3, null, "33"), row(4, NOON, "44"));

        Records read = read(plus("name;integer"));

        assertThat(read.badRows)
                .extracting(BadRow::line, BadRow::column)
                .containsExactly(tuple(line(0), "name"), tuple(line(1), "id"), tuple(line(2), "modified"));
        assertThat(read.badRows.get(0).reason()).isEqualTo("'seven' is not an integer");
        assertThat(read.badRows.get(1).raw()).contains("22");
        assertThat(read.rows).containsExactly("4|2024-05-01T12:00:00Z|44");
        assertThat(read.lines).containsExactly(line(3));
    }

    @Test
    void anEmptyFileHasNoRows() throws IOException {
        write();
        assertThat(read(PEOPLE).operations).isEmpty();

        Files.write(folder.resolve(FILE), new byte[0]);
        assertThat(read(PEOPLE).operations).isEmpty();
        assertThat(outline().names()).isEmpty();
    }

    @Test
    void aFileThatIsCutWithinARecordFails() throws IOException {
        write(row(1, NOON, "Ada"), row(2, NOON, "a name of some length"));
        byte[] whole = Files.readAllBytes(folder.resolve(FILE));
        Files.write(folder.resolve(FILE), Arrays.copyOf(whole, whole.length - 10));

        assertThat(failure(PEOPLE).code()).isEqualTo(ErrorCode.BAD_FILE);
    }

    @Test
    void aFileOfAnotherFormatFails() throws IOException {
        for (FileFormat other : EnumSet.complementOf(EnumSet.of(format))) {
            FormatWriter.of(other).records().write(folder.resolve(FILE), PEOPLE, List.of(row(1, NOON, "Ada")));

            assertThat(failure(PEOPLE).code()).as("%s", other).isIn(ErrorCode.BAD_FILE, ErrorCode.MISSING_COLUMN);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 5000, 3, 5, MAX_FIELD_BYTES",
        "5000, 1000, 3, 5, MAX_RECORD_BYTES",
        "5000, 5000, 2, 5, MAX_COLUMNS",
        "5000, 5000, 3, 2, MAX_JSON_DEPTH"
    })
    void inputOverALimitFailsTheFile(int field, int record, int columns, int depth, String setting) throws IOException {
        write(row(1, NOON, "[[[" + "1,".repeat(1000) + "1]]]"));
        limits = new Limits(5000, 5000, 3, 5, 1);
        assertThat(read(plus("name;json")).rows).hasSize(1);

        limits = new Limits(field, record, columns, depth, 1);
        Failure failure = failure(plus("name;json"));

        assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure.message()).contains("HIGHWATER_LIMITS_" + setting);
    }

    @Test
    void anExceptionOfTheSinkEndsTheReadingAndIsPassedOn() throws IOException {
        writeLargeFile();
        RuntimeException stop = new IllegalStateException("stop");
        Records sink = new Records() {
            @Override
            public void row(Row row, long line) {
                throw stop;
            }
        };

        try (OpenFile file = open(PEOPLE)) {
            assertThatThrownBy(() -> file.nextPart().read(sink)).isSameAs(stop);
        }
    }

    @Test
    void theOutlineAndTheSampleShowWhatIsRead() throws IOException {
        write(row(1, NOON, "Ada"), row(2, NOON, null), row(3, NOON, "Ada"), row(4, NOON, "Bo"));

        FileOutline outline = outline();
        FileSample sample = outline.sample();
        List<Column> proposed = sample.columns().stream()
                .map(column -> Column.of(column.name(), typeOf(column)))
                .toList();

        assertThat(outline.format()).isEqualTo(format);
        assertThat(outline.names()).containsExactly("id", "modified", "name");
        assertThat(outline)
                .matches(FileOutline::isNamed)
                .matches(FileOutline::looksLikeTable)
                .matches(outline()::goesWith);
        assertThat(proposed).isEqualTo(PEOPLE);
        assertThat(sample.rowCount()).isEqualTo(read(proposed).rows.size());
        assertThat(sample.columns().get(2).fingerprints().toArray())
                .containsExactly(
                        fingerprintOf("Ada"), SampledColumn.NOTHING, fingerprintOf("Ada"), fingerprintOf("Bo"));
    }

    @Test
    void aSampleTakesOnlyTheStartOfALargeFile() throws IOException {
        writeLargeFile();

        assertThat(outline().sample().rowCount()).isBetween(1000, FileSample.MAX_ROWS);
    }

    @Test
    void discoveryKnowsEachExtensionThatARefreshReadsAsThisFormatAlone() {
        assertThat(format.extensions().endings())
                .isNotEmpty()
                .allSatisfy(extension -> assertThat(FileFormat.values())
                        .filteredOn(each ->
                                each.likelyExtension().matcher(FILE + extension).find())
                        .containsExactly(format));
    }

    private static ColumnType typeOf(SampledColumn column) {
        return column.storedType() == null
                ? TypeInference.WITHOUT_SETTINGS.guess(column.profile()).type()
                : column.storedType();
    }

    /** Keys are compared between files of different formats by this. */
    private static long fingerprintOf(String value) {
        SampledColumn column = new SampledColumn("any", null);
        column.add(value.getBytes(UTF_8), 0, value.length(), true);
        return column.fingerprint(0);
    }

    /** The key, the time, and further columns as {@link Sample#column} takes them. */
    private static List<Column> plus(String... columns) {
        return Stream.concat(Stream.of(ID, MODIFIED), Stream.of(columns).map(Sample::column))
                .toList();
    }

    private long line(int index) {
        return FormatWriter.of(format).firstLine() + index;
    }

    private void write(List<?>... rows) throws IOException {
        FormatWriter.of(format).records().write(folder.resolve(FILE), PEOPLE, List.of(rows));
    }

    /** Of several parts, and more rows than a sample takes. Answers how many. */
    private int writeLargeFile() throws IOException {
        int count = 2 * FileSample.MAX_ROWS;
        write(IntStream.range(0, count)
                .mapToObj(id -> row(id, NOON.plusSeconds(id), "name " + id + ".".repeat(40)))
                .toArray(List<?>[]::new));
        return count;
    }

    private FileOutline outline() {
        Storage storage = new WatchedStorage(folder, channels);
        return new UndefinedFile(storage, storage.stat(FILE).orElseThrow(), format, limits).outline();
    }

    private OpenFile open(List<Column> columns) {
        TableSpec table = new TableSpec(
                "people",
                Input.Hourly.of("", format),
                CsvDialect.DEFAULT,
                columns,
                List.of(),
                columns.contains(ID) ? List.of("id") : List.of(),
                columns.contains(MODIFIED) ? "modified" : null,
                ZoneOffset.UTC,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN,
                Tracking.NONE,
                List.of(),
                TargetName.of("t"));
        Storage storage = new WatchedStorage(folder, channels);
        List<PathValue> path = List.of(PathValue.relativePath(FILE));
        return Formats.open(new ReadRequest(storage, storage.stat(FILE).orElseThrow(), table, role, path, limits));
    }

    private Records read(List<Column> columns) {
        try (OpenFile file = open(columns)) {
            return drain(file, new ArrayList<>());
        }
    }

    private Failure failure(List<Column> columns) {
        HighwaterException thrown = catchThrowableOfType(HighwaterException.class, () -> read(columns));
        assertThat(thrown).hasMessageStartingWith(FILE);
        assertThat(thrown.failure().relativePath()).isEqualTo(FILE);
        return thrown.failure();
    }

    private static Records drain(OpenFile file, List<Long> partSizes) {
        Records records = new Records();
        for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
            partSizes.add(part.bytes());
            part.read(records);
        }
        return records;
    }

    private static class Records implements RowSink {

        final List<String> rows = new ArrayList<>();
        final List<Long> lines = new ArrayList<>();
        final List<BadRow> badRows = new ArrayList<>();

        /** Of good and bad rows alike. */
        final List<Operation> operations = new ArrayList<>();

        @Override
        public void row(Row row, long line) {
            rows.add(IntStream.range(0, row.size()).mapToObj(row::text).collect(joining("|")));
            lines.add(line);
            operations.add(row.operation());
        }

        @Override
        public void badRow(BadRow badRow, Operation operation) {
            badRows.add(badRow);
            operations.add(operation);
        }
    }
}
