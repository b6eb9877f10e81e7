package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.testing.ParquetFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that infer types give a column of nulls any type at all. */
class ParquetNullsTest {

    private static final String LIST = "optional group v (LIST) { repeated group list { optional int32 element; } }";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optional int32 v (UNKNOWN);",
                "optional double v;",
                "optional boolean v;",
                "optional int96 v;",
                "optional int32 v (DATE);",
                "optional fixed_len_byte_array(16) v (UUID);",
                "optional binary v (DECIMAL(2000,0));",
                LIST,
                "optional group v { required int32 a; }",
                "optional group v (VARIANT(1)) { required binary metadata; required binary value; }"
            })
    void aColumnOfNullsFitsEveryTypeThoughNoStatisticsShowIt(String field) {
        Path file = ParquetFiles.write(
                folder.resolve("nulls.parquet"),
                field,
                writer -> writer.withStatisticsEnabled(false),
                List.of(nothing(), nothing()));
        for (ColumnType declared : ColumnType.values()) {
            assertThat(new TypedReading(file, Column.of("v", declared)).values())
                    .as("%s", declared)
                    .containsExactly(null, null);
        }
    }

    @Test
    void oneValueAmongTheNullsFailsTheFile() {
        Path file = ParquetFiles.write(folder.resolve("value.parquet"), "optional boolean v;", nothing(), row(true));
        Failure failure = new TypedReading(file, Column.of("v", ColumnType.DATE)).failure();
        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.message()).contains("BOOLEAN", "declare it as boolean");

        Path emptyList = ParquetFiles.write(folder.resolve("list.parquet"), LIST, row(row(List.of())));
        assertThat(new TypedReading(emptyList, Column.of("v", ColumnType.INTEGER))
                        .failure()
                        .code())
                .isEqualTo(ErrorCode.BAD_FILE);
    }

    @Test
    void theOutlineNamesTheColumnsThatAreNullInEveryRowGroup() {
        Path file = ParquetFiles.write(
                folder.resolve("outline.parquet"),
                "optional double none; optional double late;" + LIST.replace(" v ", " lists ")
                        + LIST.replace(" v ", " empty "),
                writer -> writer.withRowGroupRowCountLimit(1),
                List.of(row(null, null, null, row(List.of())), row(null, 1.5, null, null)));

        assertThat(TypedReading.outline(file).onlyNulls()).containsExactlyInAnyOrder("none", "lists");
    }

    private static List<Object> nothing() {
        return Collections.singletonList(null);
    }
}
