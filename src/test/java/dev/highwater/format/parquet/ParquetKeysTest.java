package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import dev.highwater.testing.ParquetFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A key that one file stores as another type matches the same key elsewhere, or is a bad row. */
class ParquetKeysTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            double v | INTEGER | 1 -9007199254740991 9007199254740992 1.5 NaN | 1 -9007199254740991 BAD BAD BAD
            float v | INTEGER | 16777215 16777217 -16777216 | 16777215 BAD BAD
            double v | DECIMAL | 1 1e18 Infinity | 1 BAD BAD
            float v | DECIMAL | 16777215 20000001 | 16777215 BAD
            double v | STRING | 1 12345678 1.5 NaN | BAD BAD 1.5 BAD
            int32 v (DECIMAL(9,2)) | STRING | 100 150 155 | 1.00 1.50 1.55
            int32 v (DECIMAL(9,0)) | STRING | 100 0 | 100 0
            int32 v (DECIMAL(9,2)) | INTEGER | 100 150 | 1 BAD
            double v | DATETIME | 1000000000 1e18 | 1970-01-01T00:00:01Z BAD
            """)
    void keys(String field, ColumnType type, String stored, String expected) {
        assertThat(keyed(write(field, stored), type).values()).containsExactly(expected.split(" ", -1));
    }

    @Test
    void theFaultNamesTheRemedyAndOtherColumnsAreLeftAlone() {
        Path file = write("double v", "1 1e18");

        assertThat(keyed(file, ColumnType.STRING).read().badRows.stream().map(BadRow::reason))
                .satisfiesExactly(
                        reason ->
                                assertThat(reason).contains("'1.0'", "not match '1'", "declare the column as integer"),
                        reason ->
                                assertThat(reason).contains("DOUBLE", "neighbours", "write the column as an integer"));
        assertThat(new TypedReading(file, Column.of("v", ColumnType.STRING)).values())
                .containsExactly("1.0", "1.0E18");
        assertThat(new TypedReading(file, Column.of("v", ColumnType.INTEGER)).values())
                .containsExactly("1", "1000000000000000000");
    }

    private static TypedReading keyed(Path file, ColumnType type) {
        Column key = new Column(
                "v",
                type,
                new ColumnSource.Field("v"),
                type == ColumnType.DECIMAL ? new Column.Digits(20, 0) : null,
                type.isTemporal() ? "epochNanos" : null,
                null,
                false,
                null,
                List.of(),
                null);
        return new TypedReading(file, key).keyed(FileRole.FULL, "v", null);
    }

    private Path write(String field, String numbers) {
        return ParquetFiles.write(
                folder.resolve("keys.parquet"),
                "required " + field + ";",
                Stream.of(numbers.split(" ", -1))
                        .map(number -> row(Double.valueOf(number)))
                        .toArray(List<?>[]::new));
    }
}
