package dev.highwater.format.avro;

import static dev.highwater.format.TypedReading.at;
import static dev.highwater.model.ColumnType.BINARY;
import static dev.highwater.model.ColumnType.BOOLEAN;
import static dev.highwater.model.ColumnType.DATE;
import static dev.highwater.model.ColumnType.DATETIME;
import static dev.highwater.model.ColumnType.DECIMAL;
import static dev.highwater.model.ColumnType.DOUBLE;
import static dev.highwater.model.ColumnType.GUID;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.JSON;
import static dev.highwater.model.ColumnType.STRING;
import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.highwater.format.TypedReading;
import dev.highwater.model.ColumnType;
import dev.highwater.testing.AvroFiles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AvroTypesTest {

    private static final String ID = "00010203-0405-0607-0809-0a0b0c0d0e0f";
    private static final byte[] ID_BYTES = HexFormat.of().parseHex(ID.replace("-", ""));
    private static final String VARIABLE_DECIMAL =
            record("io.debezium.data.VariableScaleDecimal", "scale", "'int'", "value", "'bytes'");

    @TempDir
    Path folder;

    /** Read in Berlin, which was an hour ahead of UTC in 1970. */
    static Stream<Arguments> types() {
        return Stream.of(
                arguments("'null'", null, STRING, null),
                arguments("'boolean'", true, BOOLEAN, "true"),
                arguments("'int'", Integer.MIN_VALUE, INTEGER, "-2147483648"),
                arguments("'long'", Long.MAX_VALUE, INTEGER, "9223372036854775807"),
                arguments("'float'", 1.5f, DOUBLE, "1.5"),
                arguments("'double'", Double.NaN, DOUBLE, "NaN"),
                arguments("'bytes'", new byte[] {0, -1}, BINARY, "AP8="),
                arguments("{'type': 'string', 'java-class': 'java.net.URL'}", "Zoë", STRING, "Zoë"),
                arguments("{'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']}", "B", STRING, "B"),
                arguments("{'type': 'fixed', 'name': 'F', 'size': 2}", new byte[] {0, -1}, BINARY, "AP8="),
                arguments("['int', 'long', 'null']", 7, INTEGER, "7"),
                arguments(logical("long", "unheard-of"), 7, INTEGER, "7"),
                arguments(
                        logical("bytes", "decimal", "'precision': 9, 'scale': 2"),
                        new byte[] {-1, 0},
                        DECIMAL,
                        "-2.56"),
                arguments(
                        fixed(16, "decimal", "'precision': 38, 'scale': 1"),
                        ID_BYTES,
                        DECIMAL,
                        new BigDecimal(new BigInteger(ID_BYTES), 1).toPlainString()),
                arguments(logical("bytes", "big-decimal"), new byte[] {4, 1, 0, 6}, DECIMAL, "0.256"),
                arguments(logical("string", "uuid"), ID, GUID, ID),
                arguments(fixed(16, "uuid"), ID_BYTES, GUID, ID),
                arguments(logical("int", "date"), -1, DATE, "1969-12-31"),
                arguments(logical("int", "time-millis"), 1500, STRING, "00:00:01.5"),
                arguments(logical("long", "time-micros"), 1500, STRING, "00:00:00.0015"),
                arguments(logical("long", "timestamp-millis"), -1, DATETIME, "1969-12-31T23:59:59.999Z"),
                arguments(logical("long", "timestamp-micros"), 1, DATETIME, "1970-01-01T00:00:00.000001Z"),
                arguments(logical("long", "timestamp-nanos"), 1, DATETIME, "1970-01-01T00:00:00.000000001Z"),
                arguments(logical("long", "local-timestamp-millis"), 1, DATETIME, "1969-12-31T23:00:00.001Z"),
                arguments(logical("long", "local-timestamp-micros"), 1, DATETIME, "1969-12-31T23:00:00.000001Z"),
                arguments(logical("long", "local-timestamp-nanos"), 1, DATETIME, "1969-12-31T23:00:00.000000001Z"),
                arguments(
                        logical("long", "timestamp-micros", "'adjust-to-utc': false"),
                        0,
                        DATETIME,
                        "1969-12-31T23:00:00Z"),
                arguments(
                        fixed(12, "duration"), new byte[] {1, 0, 0, 0, 2, 0, 0, 0, 50, 0, 0, 0}, STRING, "P1M2DT0.05S"),
                arguments(connect("int", "io.debezium.time.Date"), 19_844, DATE, "2024-05-01"),
                arguments(
                        connect("long", "io.debezium.time.MicroTimestamp"), 1, DATETIME, "1969-12-31T23:00:00.000001Z"),
                arguments(
                        connect("string", "io.debezium.time.ZonedTimestamp"),
                        "2024-05-01T10:00:00+02:00",
                        DATETIME,
                        "2024-05-01T08:00:00Z"),
                arguments(connect("string", "io.debezium.time.Date"), "no number", STRING, "no number"),
                arguments(
                        connect(
                                "bytes",
                                "org.apache.kafka.connect.data.Decimal",
                                "'connect.parameters': {'scale': '2'}"),
                        new byte[] {1, 0},
                        DECIMAL,
                        "2.56"),
                arguments(VARIABLE_DECIMAL, row(3, new byte[] {1, 0}), DECIMAL, "0.256"),
                arguments(logical("string", "number"), "1.50", DECIMAL, "1.50"),
                arguments(logical("string", "json"), "[1]", JSON, "[1]"),
                arguments(logical("long", "time-interval-micros"), -1_500_000, STRING, "P0DT-1.5S"),
                arguments(
                        record("datetime", "date", "'int'", "time", "'long'"),
                        row(1, 1),
                        DATETIME,
                        "1970-01-01T23:00:00.000001Z"),
                arguments(
                        record("timestampTz", "timestamp", "'long'", "offset", "'int'"),
                        row(1, 7_200_000),
                        DATETIME,
                        "1970-01-01T00:00:00.000001Z"),
                arguments(
                        record("interval", "months", "'int'", "hours", "'int'", "micros", "'long'"),
                        row(1, 26, 500_000),
                        STRING,
                        "P1MT26H0.5S"));
    }

    @ParameterizedTest
    @MethodSource("types")
    void eachTypeHasItsOwnColumnType(String type, Object stored, ColumnType natural, String text) {
        Path file = AvroFiles.write(folder.resolve("a.avro"), record("R", "v", type, "next", "'int'"), row(stored, 5));

        assertThat(TypedReading.outline(file).columns().get(0).type()).isEqualTo(natural);
        assertThat(TypedReading.natural(file).in("Europe/Berlin").all()).containsExactly(Arrays.asList(text, "5"));
    }

    @Test
    void eachBranchOfAUnionIsConvertedByItself() {
        Path file = write(
                "['null', 'string', 'long', 'boolean', {'type': 'array', 'items': 'int'}]",
                "1",
                2,
                true,
                List.of(3),
                null);

        assertThat(TypedReading.natural(file).values()).containsExactly("\"1\"", "2", "true", "[3]", null);
        assertThat(new TypedReading(file, at("v", STRING)).values()).containsExactly("1", "2", "true", "[3]", null);
        assertThat(new TypedReading(file, at("v", INTEGER)).failure())
                .satisfies(failure -> assertThat(failure.message()).contains("Avro type", "declare it as json"));
    }

    @Test
    void aCountOfTimeFromDebeziumIsStillANumber() {
        assertThat(new TypedReading(write(connect("int", "io.debezium.time.Date"), 19_844), at("v", INTEGER)).values())
                .containsExactly("19844");
    }

    @Test
    void aValueThatIsNoneOfItsTypeIsABadRow() {
        TypedReading times = TypedReading.natural(write(logical("int", "time-millis"), 0, -1, 1000));
        assertThat(times.values()).containsExactly("00:00:00", "BAD", "00:00:01");
        assertThat(times.badRows.get(0).reason()).isEqualTo("'-1' is not a time of day");

        Path decimals = write(
                VARIABLE_DECIMAL, row(0, new byte[0]), row(Integer.MIN_VALUE, new byte[] {1}), row(-2, new byte[] {1}));
        assertThat(TypedReading.natural(decimals).values()).containsExactly("BAD", "BAD", "100");
    }

    @Test
    void sparksOldCalendarIsConverted() {
        Path file = AvroFiles.write(
                folder.resolve("a.avro"),
                record("R", "v", logical("int", "date")),
                writer -> writer.setMeta("org.apache.spark.version", "2.4.8"),
                List.of(row(-719_164)));

        assertThat(TypedReading.natural(file).values()).containsExactly("0001-01-01");
    }

    private Path write(String type, Object... values) {
        return AvroFiles.write(
                folder.resolve("a.avro"),
                record("R", "v", type),
                Stream.of(values).map(value -> row(value)).toArray());
    }

    private static String logical(String type, String name, String... more) {
        return "{'type': '%s', 'logicalType': '%s'%s}".formatted(type, name, further(more));
    }

    private static String fixed(int size, String name, String... more) {
        return "{'type': 'fixed', 'name': 'F', 'size': %d, 'logicalType': '%s'%s}".formatted(size, name, further(more));
    }

    private static String connect(String type, String name, String... more) {
        return "{'type': '%s', 'connect.name': '%s'%s}".formatted(type, name, further(more));
    }

    private static String further(String... attributes) {
        return Stream.of(attributes).map(attribute -> ", " + attribute).collect(joining());
    }
}
