package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Old calendars, infinities, and times that are stored as numbers. */
class ParquetTimesTest {

    private static final String MICROS = "int64 v (TIMESTAMP(MICROS,true))";
    private static final String NANOS = "int64 v (TIMESTAMP(NANOS,false))";
    private static final CsvDialect WITH_COMMAS = new CsvDialect(null, true, '"', null, false, null, 0, List.of(), ',');

    @TempDir
    Path folder;

    /** Each file holds the Julian 1 January of year 1 as a date, a timestamp and an INT96. A {@code J} marks those read so. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark_schema | org.apache.spark.sql.parquet.row.metadata={} | JJJ
            spark_schema | org.apache.spark.version=2.4.8 | JJJ
            spark_schema | org.apache.spark.version=3.0.1 | --J
            spark_schema | org.apache.spark.version=3.5.0 org.apache.spark.legacyINT96= | --J
            spark_schema | org.apache.spark.version=3.5.0 org.apache.spark.legacyDateTime= | JJ-
            spark_schema | org.apache.spark.version=3.5.0 org.apache.spark.sql.parquet.row.metadata={} | ---
            hive_schema | writer.date.proleptic=false writer.time.zone=UTC | J-J
            hive_schema | writer.date.proleptic=true writer.time.zone=UTC | --J
            hive_schema | writer.time.zone=Europe/Paris | --J
            hive_schema | other=writer | ---
            trino_schema | writer.time.zone=UTC | ---
            """)
    void theFooterTellsTheCalendar(String schema, String notes, String julian) {
        LocalDate stored = LocalDate.of(0, 12, 30);
        Instant midnight = stored.atStartOfDay(ZoneOffset.UTC).toInstant();
        IntFunction<String> day = column -> julian.charAt(column) == 'J' ? "0001-01-01" : "0000-12-30";
        Path file = ParquetFiles.write(
                folder.resolve("old.parquet"),
                "message %s { required int32 d (DATE); required %s; required int96 t; }".formatted(schema, MICROS),
                writer -> writer.withExtraMetaData(Stream.of(notes.split(" ", -1))
                        .map(note -> note.split("=", -1))
                        .collect(toMap(note -> note[0], note -> note[1]))),
                List.of(row(stored, midnight, midnight), row(LocalDate.EPOCH, Instant.EPOCH, Instant.EPOCH)));

        assertThat(TypedReading.natural(file).all())
                .containsExactly(
                        List.of(day.apply(0), day.apply(1) + "T00:00:00Z", day.apply(2) + "T00:00:00Z"),
                        List.of("1970-01-01", "1970-01-01T00:00:00Z", "1970-01-01T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MICROS,
                "int64 v (TIMESTAMP(MICROS,false))",
                "int64 v (TIMESTAMP(MILLIS,true))",
                "int64 v (TIMESTAMP(MILLIS,false))"
            })
    void theEndsOfTimestampsAreInfinite(String field) {
        assertInfinite(write(field, Long.MAX_VALUE, -Long.MAX_VALUE));
        assertInfinite(write(field, Long.MAX_VALUE, Long.MIN_VALUE));
        assertInfinite(write(field, 9_223_372_036_825_200_000L, -9_223_372_036_832_400_000L));
    }

    @Test
    void theEndsOfDatesAreInfinite() {
        assertInfinite(write("int32 v (DATE)", Integer.MAX_VALUE, -Integer.MAX_VALUE));
        assertInfinite(write("int32 v (DATE)", Integer.MAX_VALUE, Integer.MIN_VALUE));
        assertThat(TypedReading.natural(write("group v { required int32 until (DATE); }", row(Integer.MAX_VALUE)))
                        .values())
                .containsExactly("{\"until\":\"infinity\"}");
    }

    @Test
    void theEndsOfNanosecondsAreInfiniteOnlyFromDuckDb() throws IOException {
        Path file = write(NANOS, Long.MAX_VALUE, -Long.MAX_VALUE);
        assertThat(TypedReading.natural(file).values())
                .containsExactly("2262-04-11T23:47:16.854775807Z", "1677-09-21T00:12:43.145224193Z");

        assertInfinite(ParquetFooters.edit(file, footer -> footer.setCreated_by("DuckDB version v1.5.6 (build 0)")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int32 v | 1692352900 | DATETIME | epochSeconds | 2023-08-18T10:01:40Z
            int64 v | 1692352900123456789 | DATETIME | epochNanos | 2023-08-18T10:01:40.123456789Z
            int64 v (INTEGER(64,false)) | 1692352900123 | DATETIME | epochMillis | 2023-08-18T10:01:40.123Z
            int64 v (DECIMAL(18,3)) | 1692352900.123 | DATETIME | epochSeconds | 2023-08-18T10:01:40.123Z
            int64 v (DECIMAL(18,3)) | 1.234 | DATETIME | epochSeconds | 1970-01-01T00:00:01.234Z
            double v | 1692352900.123 | DATETIME | epochSeconds | 2023-08-18T10:01:40.123Z
            double v | 1692352900123456 | DATETIME | epochMicros | 2023-08-18T10:01:40.123456Z
            float v | 1692352896 | DATETIME | epochSeconds | 2023-08-18T10:01:36Z
            float v | 31406.5 | DATETIME | excelSerial | 1985-12-25T12:00:00Z
            double v | -1 | DATE | epochDays | 1969-12-31
            double v | 1.5 | DATE | epochDays | BAD
            double v | 1e300 | DATE | epochDays | BAD
            binary v (STRING) | 31406 | DATE | excelSerial | 1985-12-25
            double v | 20240501 | DATE | yyyyMMdd | 2024-05-01
            int64 v (DECIMAL(18,2)) | 20240501.00 | DATE | yyyyMMdd | 2024-05-01
            """)
    void aNumberIsATimeByItsPatternWhateverCsvFilesSeparateDecimalsWith(
            String field, String stored, ColumnType type, String pattern, String expected) {
        Object value = field.contains("STRING")
                ? stored
                : field.contains("DECIMAL") || !field.startsWith("int") ? new BigDecimal(stored) : Long.valueOf(stored);
        Path file = write(field, value);

        assertThat(new TypedReading(file, time(type, pattern)).values()).containsExactly(expected);
        assertThat(new TypedReading(file, time(type, pattern))
                        .besideCsv(WITH_COMMAS)
                        .values())
                .containsExactly(expected);
    }

    @Test
    void whatAFloatCannotSayIsNoTime() {
        assertThat(new TypedReading(
                                write("double v", Double.NaN, Double.NEGATIVE_INFINITY),
                                time(ColumnType.DATETIME, "epochSeconds"))
                        .values())
                .containsExactly("BAD", "-infinity");
        assertThat(new TypedReading(write("float v", 20240501), time(ColumnType.DATE, "yyyyMMdd"))
                        .failure()
                        .message())
                .contains("FLOAT", "epochSeconds");
    }

    private static void assertInfinite(Path file) {
        for (ColumnType type : List.of(ColumnType.DATE, ColumnType.DATETIME, ColumnType.STRING)) {
            assertThat(new TypedReading(file, Column.of("v", type))
                            .in("Asia/Tokyo")
                            .values())
                    .containsExactly("infinity", "-infinity");
        }
        assertThat(new TypedReading(file, Column.of("v", ColumnType.JSON)).values())
                .containsExactly("\"infinity\"", "\"-infinity\"");
    }

    private static Column time(ColumnType type, String pattern) {
        return new Column("v", type, new ColumnSource.Field("v"), null, pattern, null, false, null, List.of(), null);
    }

    private Path write(String field, Object... values) {
        return ParquetFiles.write(
                folder.resolve("times.parquet"),
                "required " + field + (field.endsWith("}") ? "" : ";"),
                Stream.of(values).map(Collections::singletonList).toArray(List<?>[]::new));
    }
}
