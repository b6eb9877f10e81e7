package dev.highwater.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.highwater.format.Formats;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSink;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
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
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads one Parquet file for a table, and keeps what came out as text. */
final class ParquetReading implements RowSink {

    final List<List<String>> rows = new ArrayList<>();
    final List<Long> lines = new ArrayList<>();
    final List<BadRow> badRows = new ArrayList<>();

    private final Path file;
    private final List<Column> columns;
    private ZoneId zone = ZoneOffset.UTC;
    private Limits limits = Limits.DEFAULT;
    private long memoryLimit;
    private CsvDialect csv = CsvDialect.DEFAULT;
    private FileRole role = FileRole.FULL;
    private List<String> key = List.of();
    private String lastUpdated;
    private Input input = Input.Hourly.of("test", FileFormat.PARQUET);

    ParquetReading(Path file, Column... columns) {
        this.file = file;
        this.columns = List.of(columns);
    }

    /** Declares every column with its natural type. */
    static ParquetReading natural(Path file) {
        return new ParquetReading(file, outline(file).columns().toArray(Column[]::new));
    }

    static SchemaOutline outline(Path file) {
        Storage storage = storageOf(file);
        return new ParquetFormat()
                .outline(new UndefinedFile(storage, entry(storage, file), FileFormat.PARQUET, Limits.DEFAULT));
    }

    ParquetReading of(Input kind) {
        input = kind;
        return this;
    }

    ParquetReading withMemory(long bytes) {
        memoryLimit = bytes;
        return this;
    }

    ParquetReading besideCsv(CsvDialect dialect) {
        csv = dialect;
        return this;
    }

    ParquetReading in(String zoneId) {
        zone = ZoneId.of(zoneId);
        return this;
    }

    ParquetReading within(Limits bounds) {
        limits = bounds;
        return this;
    }

    ParquetReading keyed(FileRole as, String keyColumn, String timestampColumn) {
        role = as;
        key = List.of(keyColumn);
        lastUpdated = timestampColumn;
        return this;
    }

    OpenFile open() {
        return open(storageOf(file));
    }

    OpenFile open(Storage storage) {
        TableSpec table = new TableSpec(
                "test",
                input,
                csv,
                columns,
                List.of(),
                key,
                lastUpdated,
                zone,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN);
        Entry.File entry = entry(storage, file);
        ReadRequest request =
                new ReadRequest(storage, entry, table, role, List.of(PathValue.relativePath(entry.path())), limits);
        return memoryLimit == 0 ? Formats.open(request) : ParquetFile.open(request, null, memoryLimit);
    }

    ParquetReading read() {
        try (OpenFile open = open()) {
            for (OpenFile.Part part = open.nextPart(); part != null; part = open.nextPart()) {
                part.read(this);
            }
        }
        return this;
    }

    /** The rows of a file that must have no bad one. */
    List<List<String>> all() {
        assertThat(read().badRows).isEmpty();
        return rows;
    }

    /** The first column row by row, with {@code BAD} in the place of a bad row. */
    List<String> values() {
        List<String> values = new ArrayList<>(read().column(0));
        badRows.forEach(bad -> values.add((int) bad.line() - 1, "BAD"));
        return values;
    }

    List<String> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    Failure failure() {
        HighwaterException thrown = catchThrowableOfType(HighwaterException.class, this::read);
        assertThat(thrown).as("the failure of %s", file).isNotNull();
        assertThat(thrown.failure().relativePath()).isEqualTo(file.getFileName().toString());
        return thrown.failure();
    }

    @Override
    public void row(Row row, long line) {
        rows.add(IntStream.range(0, row.size()).mapToObj(row::text).toList());
        lines.add(line);
    }

    @Override
    public void badRow(BadRow badRow, Operation operation) {
        badRows.add(badRow);
    }

    static Storage storageOf(Path file) {
        return new FolderStorage(file.getParent(), new AllowedRoots(List.of(file.getParent())));
    }

    private static Entry.File entry(Storage storage, Path file) {
        return storage.stat(file.getFileName().toString()).orElseThrow();
    }
}
