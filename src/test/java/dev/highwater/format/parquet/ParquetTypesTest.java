package dev.highwater.format.parquet;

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
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.OpenFile;
import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.Transform;
import dev.highwater.testing.ParquetFiles;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of Parquet column, as its natural type and as the others. */
class ParquetTypesTest {

    private static final String MICROS = "int64 v (TIMESTAMP(MICROS,true))";
    private static final String LOCAL_MICROS = "int64 v (TIMESTAMP(MICROS,false))";
    private static final String TEXT = "binary v (STRING)";
    private static final UUID ID = UUID.fromString("f81d4fae-7dec-11d0-a765-00a0c91e6bf6");

    @TempDir
    Path folder;

    static Stream<Arguments> naturalValues() {
        return Stream.of(
                natural("boolean v", true, BOOLEAN, "true"),
                natural("int32 v (INTEGER(8,true))", -128, INTEGER, "-128"),
                natural("int32 v (INTEGER(32,false))", 4_000_000_000L, INTEGER, "4000000000"),
                natural("int64 v", Long.MIN_VALUE, INTEGER, "-9223372036854775808"),
                natural("int64 v (INTEGER(64,false))", -1L, DECIMAL, "18446744073709551615"),
                natural("int64 v (INTEGER(64,false))", Long.MAX_VALUE, DECIMAL, "9223372036854775807"),
                natural("float v", 1.1f, DOUBLE, "1.100000023841858"),
                natural("double v", Double.NaN, DOUBLE, "NaN"),
                natural("fixed_len_byte_array(2) v (FLOAT16)", hex("00c1"), DOUBLE, "-2.5"),
                natural("fixed_len_byte_array(2) v (FLOAT16)", hex("0100"), DOUBLE, Double.toString(0x1p-24)),
                natural("fixed_len_byte_array(2) v (FLOAT16)", hex("007c"), DOUBLE, "Infinity"),
                decimal("int32 v (DECIMAL(9,2))", "-9999999.99"),
                decimal("int64 v (DECIMAL(18,18))", "0.000000000000000001"),
                decimal("fixed_len_byte_array(16) v (DECIMAL(38,10))", "-1.5000000000"),
                decimal("fixed_len_byte_array(16) v (DECIMAL(38,0))", "9223372036854775808"),
                decimal("fixed_len_byte_array(16) v (DECIMAL(38,0))", "-9223372036854775809"),
                decimal("fixed_len_byte_array(16) v (DECIMAL(38,30))", "0." + "0".repeat(29) + "1"),
                decimal("binary v (DECIMAL(76,6))", "-" + "9".repeat(70) + ".999999"),
                natural("int32 v (DATE)", LocalDate.of(1, 1, 1), DATE, "0001-01-01"),
                instant("int64 v (TIMESTAMP(MILLIS,true))", "0001-01-01T00:00:00.001Z"),
                instant("int64 v (TIMESTAMP_MILLIS)", "1969-12-31T23:59:59.999Z"),
                instant(MICROS, "9999-12-31T23:59:59.999999Z"),
                natural("int64 v (TIMESTAMP(NANOS,true))", Long.MIN_VALUE, DATETIME, "1677-09-21T00:12:43.145224192Z"),
                instant("int96 v", "0001-01-01T00:00:00Z"),
                instant("int96 v", "9999-12-31T23:59:59.999999999Z"),
                natural("int32 v (TIME(MILLIS,true))", 60_000, STRING, "00:01:00"),
                natural("int64 v (TIME(NANOS,false))", 86_399_999_999_999L, STRING, "23:59:59.999999999"),
                natural(
                        "fixed_len_byte_array(12) v (INTERVAL)",
                        hex("0e00000002000000bc0b0000"),
                        STRING,
                        "P14M2DT3.004S"),
                natural("fixed_len_byte_array(16) v (UUID)", ID, GUID, ID.toString()),
                natural(TEXT, "Zoë 日本", STRING, "Zoë 日本"),
                natural(TEXT, "", STRING, ""),
                natural("binary v (ENUM)", "RED", STRING, "RED"),
                natural("binary v (JSON)", "{\"a\": 1}", JSON, "{\"a\": 1}"),
                natural("binary v", hex("00ff"), BINARY, "AP8="),
                natural("int32 v (UNKNOWN)", null, STRING, null));
    }

    @ParameterizedTest
    @MethodSource
    void naturalValues(String field, Object value, ColumnType type, String expected) {
        Path file = write(field, value, null);
        assertThat(new TypedReading(file).open().undeclaredColumns())
                .containsExactly(new OpenFile.UndeclaredColumn("v", type));
        assertThat(TypedReading.natural(file).values()).containsExactly(expected, null);
    }

    static Stream<Arguments> conversions() {
        return Stream.of(
                conversion(
                        "double v",
                        INTEGER,
                        row(5.0, 5.5, Double.NaN, 0x1p63, -0x1p63),
                        "5 BAD BAD BAD -9223372036854775808"),
                conversion(
                        "double v",
                        DECIMAL,
                        row(0.1, Double.parseDouble("2e23"), Double.NaN),
                        "0.1 200000000000000000000000 BAD"),
                conversion("float v", DECIMAL, row(1.1f), "1.1"),
                conversion("float v", STRING, row(1.1f), "1.1"),
                conversion("double v", JSON, row(1.5, Double.NaN), "1.5 \"NaN\""),
                conversion(
                        "int64 v",
                        DOUBLE,
                        row(1L << 53, (1L << 53) + 1, Long.MAX_VALUE),
                        "9.007199254740992E15 BAD BAD"),
                conversion("int64 v", DECIMAL, row(7, Long.MIN_VALUE), "7 -9223372036854775808"),
                conversion("int32 v", BOOLEAN, row(0, 1, 2), "false true BAD"),
                conversion("boolean v", INTEGER, row(false, true), "0 1"),
                conversion(
                        "int64 v (INTEGER(64,false))",
                        INTEGER,
                        row(Long.MAX_VALUE, Long.MIN_VALUE),
                        "9223372036854775807 BAD"),
                conversion("int32 v (DECIMAL(9,2))", INTEGER, row(500, 550), "5 BAD"),
                conversion("int32 v (DECIMAL(9,2))", STRING, row(500), "5.00"),
                conversion(
                        "int64 v (DECIMAL(18,17))",
                        DOUBLE,
                        row(10_000_000_000_000_000L, 10_000_000_000_000_001L),
                        "0.1 BAD"),
                conversion("int32 v (DECIMAL(9,1))", DOUBLE, row(3), "0.3"),
                conversion(
                        "int32 v (DATE)",
                        DATE,
                        row(-2_440_588, -2_440_589, Integer.MAX_VALUE - 1),
                        "-4713-11-24 BAD BAD"),
                conversion("int32 v (DATE)", DATETIME, row(1, 2_000_000_000), "1970-01-02T00:00:00Z BAD"),
                conversion(
                        "int64 v (TIMESTAMP(MILLIS,true))",
                        DATETIME,
                        row(Long.MAX_VALUE - 1, Long.MIN_VALUE + 2),
                        "BAD BAD"),
                conversion("int32 v (DATE)", DATE, row(2_145_042_905, 2_145_042_906), "+5874897-12-31 BAD"),
                conversion(
                        "int64 v (TIMESTAMP(MILLIS,true))",
                        DATETIME,
                        row(9_224_318_015_999_999L, 9_224_318_016_000_000L),
                        "+294276-12-31T23:59:59.999Z BAD"),
                conversion(MICROS, DATE, row(-86_400_000_000L, 1), "1969-12-31 BAD"),
                conversion(MICROS, STRING, row(1), "1970-01-01T00:00:00.000001Z"),
                conversion("fixed_len_byte_array(16) v", GUID, row(ID), ID.toString()),
                conversion("fixed_len_byte_array(16) v (UUID)", STRING, row(ID), ID.toString()),
                conversion("binary v", STRING, row("a", hex("ff"), hex("6100")), "a BAD BAD"),
                conversion(TEXT, STRING, row(hex("c328"), hex("eda080")), "BAD BAD"),
                conversion(TEXT, INTEGER, row(" +5 ", "5.5", "x"), "5 BAD BAD"),
                conversion(TEXT, DATE, row("03/04/2024", "25/04/2024"), "2024-04-03 2024-04-25"),
                conversion(TEXT, JSON, row("[1]", "[1", "\"\\u0000\""), "[1] BAD BAD"));
    }

    @ParameterizedTest
    @MethodSource
    void conversions(String field, ColumnType declared, List<Object> values, String expected) {
        assertThat(new TypedReading(write(field, values.toArray()), Column.of("v", declared)).values())
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void decimalsAreCheckedAgainstTheDeclaredDigits() {
        Column money = new Column(
                "v",
                DECIMAL,
                new ColumnSource.Field("v"),
                new Column.Digits(4, 2),
                null,
                null,
                false,
                null,
                List.of(),
                null);
        TypedReading reading = new TypedReading(write("int32 v (DECIMAL(9,3))", 5_250, 5_255, 100_000), money);
        assertThat(reading.values()).containsExactly("5.25", "BAD", "BAD");
        assertThat(reading.badRows.get(0).reason()).contains("'5.255'", "would be rounded");
    }

    @Test
    void onlyTimestampsWithoutAZoneTakeTheTables() {
        Instant noon = Instant.parse("2024-07-01T12:00:00Z");
        assertThat(TypedReading.natural(write(LOCAL_MICROS, noon))
                        .in("America/New_York")
                        .values())
                .containsExactly("2024-07-01T16:00:00Z");
        assertThat(TypedReading.natural(write(LOCAL_MICROS, noon)).values()).containsExactly("2024-07-01T12:00:00Z");
        assertThat(TypedReading.natural(write(MICROS, noon))
                        .in("America/New_York")
                        .values())
                .containsExactly("2024-07-01T12:00:00Z");
    }

    @Test
    void aDayStartsInTheTablesZone() {
        Path dates = write("int32 v (DATE)", LocalDate.of(2024, 7, 1));
        assertThat(new TypedReading(dates, Column.of("v", DATETIME))
                        .in("Asia/Tokyo")
                        .values())
                .containsExactly("2024-06-30T15:00:00Z");
        Path midnights = write(LOCAL_MICROS, Instant.parse("2024-07-01T00:00:00Z"));
        assertThat(new TypedReading(midnights, Column.of("v", DATE))
                        .in("Asia/Tokyo")
                        .values())
                .containsExactly("2024-07-01");
    }

    @Test
    void defaultsStandInForNullsAndTransformsChangeText() {
        Column code = new Column(
                "v",
                STRING,
                new ColumnSource.Field("v"),
                null,
                null,
                null,
                false,
                "NONE",
                List.of(Transform.STRIP_NUL, Transform.TRIM, Transform.UPPER),
                null);
        assertThat(new TypedReading(write(TEXT, " a\0b ", null, " a\0b "), code).values())
                .containsExactly("AB", "NONE", "AB");
        Column count =
                new Column("v", INTEGER, new ColumnSource.Field("v"), null, null, null, false, "7", List.of(), null);
        assertThat(new TypedReading(write("int32 v", null, 1, null), count).values())
                .containsExactly("7", "1", "7");
    }

    @Test
    void anIntegerIsADateOnlyByAPattern() {
        Path file = write("int32 v", 20240501);
        Column day = new Column(
                "v", DATE, new ColumnSource.Field("v"), null, "yyyyMMdd", null, false, null, List.of(), null);
        assertThat(new TypedReading(file, day).values()).containsExactly("2024-05-01");
        assertThat(new TypedReading(file, Column.of("v", DATE)).failure().message())
                .contains("datePattern");
    }

    @Test
    void textDatesThatSettleNoOrderFailTheFile() {
        assertThat(new TypedReading(write(TEXT, "03/04/2024"), Column.of("v", DATE))
                        .failure()
                        .message())
                .contains("datePattern");
    }

    @Test
    void anImpossibleConversionFailsTheFile() {
        Failure failure = new TypedReading(write(MICROS, 1), Column.of("v", INTEGER)).failure();
        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.column()).isEqualTo("v");
        assertThat(failure.message()).contains("TIMESTAMP", "as integer", "declare it as datetime");
    }

    private Path write(String field, Object... values) {
        return ParquetFiles.write(
                folder.resolve("values.parquet"),
                "optional " + field + ";",
                Stream.of(values).map(Collections::singletonList).toArray(List<?>[]::new));
    }

    private static Arguments natural(String field, Object value, ColumnType type, String expected) {
        return Arguments.of(field, value, type, expected);
    }

    private static Arguments decimal(String field, String value) {
        return natural(field, new BigDecimal(value), DECIMAL, value);
    }

    private static Arguments instant(String field, String value) {
        return natural(field, Instant.parse(value), DATETIME, value);
    }

    private static Arguments conversion(String field, ColumnType declared, List<Object> values, String expected) {
        return Arguments.of(field, declared, values, expected);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
