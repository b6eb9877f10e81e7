package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSink;
import dev.highwater.format.text.BlockPart;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.BadRow;
import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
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
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.model.Transform;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A table and a way of reading, to try on a CSV file or on a single value. */
public final class Sample {

    /** Each row is its values' standard spellings, joined by {@code |}. */
    public record Result(List<String> rows, List<Long> lines, List<BadRow> badRows, List<String> undeclared) {}

    private final Path folder;
    private final List<Column> columns = new ArrayList<>();

    private Character delimiter;
    private boolean header = true;
    private boolean backslashEscapes;
    private Character quote = '"';
    private Character escape;
    private Charset encoding;
    private int skipRows;
    private List<String> nullValues = List.of();
    private Character decimalSeparator;
    private List<String> key = List.of();
    private String lastUpdated;
    private ZoneId zone = ZoneOffset.UTC;
    private Layout layout = Layout.PLAIN;
    private FileRole role = FileRole.UPSERTS;
    private List<PathValue> pathValues = List.of();
    private Limits limits = Limits.DEFAULT;
    private int blockBytes = BlockPart.USUAL_BYTES;
    private FileFormat format = FileFormat.CSV;
    private BiFunction<ReadRequest, Integer, OpenFile> opener = CsvFile::open;

    /** Takes columns as {@link #column} does. */
    public Sample(Path folder, String... columns) {
        this.folder = folder;
        Arrays.stream(columns).map(Sample::column).forEach(this.columns::add);
    }

    /** Reads a name, a type and settings, as in {@code price;decimal;digits=10,2;optional}. */
    public static Column column(String description) {
        List<String> parts = List.of(description.split(";", -1));
        Function<String, String> setting = name -> parts.stream()
                .filter(part -> part.startsWith(name + "="))
                .map(part -> part.substring(name.length() + 1))
                .findFirst()
                .orElse(null);
        String[] digits = requireNonNullElse(setting.apply("digits"), "").split(",", -1);
        return new Column(
                parts.get(0),
                parts.size() == 1
                        ? ColumnType.STRING
                        : ColumnType.valueOf(parts.get(1).toUpperCase(Locale.ROOT)),
                setting.apply("fromPath") == null
                        ? new ColumnSource.Field(requireNonNullElse(setting.apply("sourceName"), parts.get(0)))
                        : new ColumnSource.PathVariable(setting.apply("fromPath")),
                digits.length == 2 ? new Column.Digits(Integer.parseInt(digits[0]), Integer.parseInt(digits[1])) : null,
                setting.apply("datePattern"),
                setting.apply("binaryEncoding") == null
                        ? null
                        : BinaryEncoding.valueOf(setting.apply("binaryEncoding").toUpperCase(Locale.ROOT)),
                parts.contains("optional"),
                setting.apply("default"),
                parts.stream()
                        .flatMap(part -> Arrays.stream(Transform.values())
                                .filter(each -> each.wireName().equals(part)))
                        .toList(),
                setting.apply("storeAs") == null
                        ? null
                        : StoreAs.named(setting.apply("storeAs")).orElseThrow());
    }

    public Sample delimiter(char value) {
        delimiter = value;
        return this;
    }

    public Sample withoutHeader() {
        header = false;
        return this;
    }

    public Sample quote(Character value) {
        quote = value;
        return this;
    }

    /** The text form of PostgreSQL and MySQL, without quotes. */
    public Sample backslashEscapes() {
        backslashEscapes = true;
        quote = null;
        return escape('\\');
    }

    public Sample escape(Character value) {
        escape = value;
        return this;
    }

    public Sample encoding(String name) {
        encoding = Charset.forName(name);
        return this;
    }

    public Sample skipRows(int value) {
        skipRows = value;
        return this;
    }

    public Sample nullValues(String... values) {
        nullValues = List.of(values);
        return this;
    }

    public Sample decimalSeparator(Character value) {
        decimalSeparator = value;
        return this;
    }

    public Sample keyed(String lastUpdatedColumn, String... keyColumns) {
        lastUpdated = lastUpdatedColumn;
        key = List.of(keyColumns);
        return this;
    }

    public Sample zone(String id) {
        zone = ZoneId.of(id);
        return this;
    }

    public Sample layout(Layout value) {
        layout = value;
        return this;
    }

    public Sample role(FileRole value) {
        role = value;
        return this;
    }

    public Sample path(PathValue... values) {
        pathValues = List.of(values);
        return this;
    }

    public Sample limits(Limits value) {
        limits = value;
        return this;
    }

    public Sample blockBytes(int value) {
        blockBytes = value;
        return this;
    }

    /** For another format that is read in blocks. */
    public Sample format(FileFormat value, BiFunction<ReadRequest, Integer, OpenFile> opensInBlocks) {
        format = value;
        opener = opensInBlocks;
        return this;
    }

    public TableSpec table() {
        return new TableSpec(
                "sample",
                Input.Hourly.of("sample", format),
                new CsvDialect(
                        delimiter,
                        header,
                        quote,
                        escape,
                        backslashEscapes,
                        encoding,
                        skipRows,
                        nullValues,
                        decimalSeparator),
                List.copyOf(columns),
                List.of(),
                key,
                lastUpdated,
                zone,
                List.of(),
                Policies.DEFAULT,
                layout,
                Tracking.NONE,
                List.of(),
                TargetName.of("t"));
    }

    /** The text as the value of the first column. */
    public Row parse(String text) {
        Row row = new Row(columns);
        new ValueParser(table(), 0, limits, FileHabits.none(columns)).parse(text, row);
        return row;
    }

    public OpenFile open(byte[] content) {
        try {
            Files.write(folder.resolve("data.csv"), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Storage storage = new FolderStorage(folder, new AllowedRoots(List.of(folder)));
        Entry.File file = storage.stat("data.csv").orElseThrow();
        return opener.apply(new ReadRequest(storage, file, table(), role, pathValues, limits), blockBytes);
    }

    public Result read(String content) {
        return read(content.getBytes(UTF_8));
    }

    public Result read(byte[] content) {
        try (OpenFile file = open(content)) {
            Result result = emptyResult();
            for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
                part.read(sinkInto(result));
            }
            file.undeclaredColumns().forEach(column -> result.undeclared().add(column.name()));
            return result;
        }
    }

    /** The rows of a file that has no bad ones. */
    public List<String> rows(String content) {
        return rows(content.getBytes(UTF_8));
    }

    public List<String> rows(byte[] content) {
        Result result = read(content);
        assertThat(result.badRows()).isEmpty();
        return result.rows();
    }

    /** The only bad row of a file. */
    public BadRow badRow(String content) {
        List<BadRow> badRows = read(content).badRows();
        assertThat(badRows).hasSize(1);
        return badRows.get(0);
    }

    public Failure failure(String content) {
        return failure(content.getBytes(UTF_8));
    }

    public Failure failure(byte[] content) {
        HighwaterException thrown = catchThrowableOfType(HighwaterException.class, () -> read(content));
        assertThat(thrown).as("the file's failure").isNotNull();
        assertThat(thrown.failure().relativePath()).isEqualTo("data.csv");
        return thrown.failure();
    }

    public static Result emptyResult() {
        return new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public static RowSink sinkInto(Result result) {
        return new RowSink() {
            @Override
            public void row(Row row, long line) {
                result.rows()
                        .add(IntStream.range(0, row.size()).mapToObj(row::text).collect(joining("|")));
                result.lines().add(line);
            }

            @Override
            public void badRow(BadRow badRow, Operation operation) {
                result.badRows().add(badRow);
            }
        };
    }
}
