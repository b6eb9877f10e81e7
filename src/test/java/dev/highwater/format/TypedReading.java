package dev.highwater.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.highwater.model.BadRow;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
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
import dev.highwater.model.Readiness;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads one file for a table, and keeps what came out as text. The file is Parquet unless its name ends in .avro. */
public final class TypedReading implements RowSink {

    public final List<List<String>> rows = new ArrayList<>();
    public final List<Long> lines = new ArrayList<>();
    public final List<BadRow> badRows = new ArrayList<>();

    private final Path file;
    private final List<Column> columns;
    private ZoneId zone = ZoneOffset.UTC;
    private Limits limits = Limits.DEFAULT;
    private Function<ReadRequest, OpenFile> opener = Formats::open;
    private CsvDialect csv = CsvDialect.DEFAULT;
    private FileRole role = FileRole.FULL;
    private List<String> key = List.of();
    private String lastUpdated;
    private Input input;

    public TypedReading(Path file, Column... columns) {
        this.file = file;
        input = Input.Hourly.of("test", formatOf(file));
        this.columns = List.of(columns);
    }

    /** A column at a pointer, or of a name. */
    public static Column at(String sourceName, ColumnType type) {
        return Column.found(sourceName.replace('/', '_'), type, sourceName);
    }

    /** Declares every column with its natural type. */
    public static TypedReading natural(Path file) {
        return new TypedReading(
                file,
                outline(file).columns().stream()
                        .map(column -> column.withStoreAs(null))
                        .toArray(Column[]::new));
    }

    public static SchemaOutline outline(Path file) {
        return outline(file, "");
    }

    public static SchemaOutline outline(Path file, String pointer) {
        Storage storage = storageOf(file);
        return (SchemaOutline) new UndefinedFile(storage, entry(storage, file), formatOf(file), Limits.DEFAULT)
                .within(pointer)
                .outline();
    }

    /** Its columns are then named by their pointers. */
    public TypedReading asChangeLog(String row) {
        input = new Input.Changes(
                List.of(), null, formatOf(file), new ChangeFields(null, row, row, List.of(), null), Readiness.AT_ONCE);
        return this;
    }

    public TypedReading openedBy(Function<ReadRequest, OpenFile> other) {
        opener = other;
        return this;
    }

    public TypedReading besideCsv(CsvDialect dialect) {
        csv = dialect;
        return this;
    }

    public TypedReading in(String zoneId) {
        zone = ZoneId.of(zoneId);
        return this;
    }

    public TypedReading within(Limits bounds) {
        limits = bounds;
        return this;
    }

    public TypedReading keyed(FileRole as, String keyColumn, String timestampColumn) {
        role = as;
        key = List.of(keyColumn);
        lastUpdated = timestampColumn;
        return this;
    }

    public OpenFile open() {
        return open(storageOf(file));
    }

    public OpenFile open(Storage storage) {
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
                Layout.PLAIN,
                Tracking.NONE,
                List.of(),
                TargetName.of("t"));
        Entry.File entry = entry(storage, file);
        ReadRequest request =
                new ReadRequest(storage, entry, table, role, List.of(PathValue.relativePath(entry.path())), limits);
        return opener.apply(request);
    }

    public TypedReading read() {
        try (OpenFile open = open()) {
            for (OpenFile.Part part = open.nextPart(); part != null; part = open.nextPart()) {
                part.read(this);
            }
        }
        return this;
    }

    /** The rows of a file that must have no bad one. */
    public List<List<String>> all() {
        assertThat(read().badRows).isEmpty();
        return rows;
    }

    /** The first column row by row, with {@code BAD} in the place of a bad row. */
    public List<String> values() {
        List<String> values = new ArrayList<>(read().column(0));
        badRows.forEach(bad -> values.add((int) bad.line() - 1, "BAD"));
        return values;
    }

    public List<String> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    public Failure failure() {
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

    public static Storage storageOf(Path file) {
        return new FolderStorage(file.getParent(), new AllowedRoots(List.of(file.getParent())));
    }

    private static FileFormat formatOf(Path file) {
        return FileFormat.AVRO.matches(file.toString()) ? FileFormat.AVRO : FileFormat.PARQUET;
    }

    private static Entry.File entry(Storage storage, Path file) {
        return storage.stat(file.getFileName().toString()).orElseThrow();
    }
}
