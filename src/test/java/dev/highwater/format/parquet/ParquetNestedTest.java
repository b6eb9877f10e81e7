package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Transform;
import dev.highwater.testing.ParquetFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetNestedTest {

    private static final String TEXTS = "optional group v (LIST) { repeated binary array (STRING); }";

    @TempDir
    Path folder;

    static Stream<Arguments> layouts() {
        List<Object> ones = row(List.of(row(1), row(2)));
        return Stream.of(
                Arguments.of(
                        "optional group v (LIST) { repeated group list { optional int32 element; } }", ones, "[1,2]"),
                Arguments.of(
                        "optional group v (LIST) { repeated group bag { optional int32 array_element; } }",
                        ones,
                        "[1,2]"),
                Arguments.of("optional group v (LIST) { repeated int32 element; }", row(List.of(1, 2)), "[1,2]"),
                Arguments.of(
                        "optional group v (LIST) { repeated group array { required int32 a; } }",
                        ones,
                        "[{'a':1},{'a':2}]"),
                Arguments.of(
                        "optional group v (LIST) { repeated group v_tuple { required int32 a; } }",
                        ones,
                        "[{'a':1},{'a':2}]"),
                Arguments.of(
                        "optional group v (LIST) { repeated group element { required int32 a; optional int32 b; } }",
                        row(List.of(row(1, null))),
                        "[{'a':1,'b':null}]"),
                Arguments.of(
                        "optional group v (LIST) { repeated group array (LIST) { repeated int32 array; } }",
                        row(List.of(row(List.of(1, 2)), row(List.of()))),
                        "[[1,2],[]]"),
                Arguments.of("repeated int32 v;", List.of(1, 2), "[1,2]"),
                Arguments.of("repeated int32 v;", List.of(), "[]"),
                Arguments.of(
                        "required group v { repeated group a { required int32 b; } }", ones, "{'a':[{'b':1},{'b':2}]}"),
                Arguments.of(
                        "optional group v (MAP_KEY_VALUE) { repeated group map { required int32 k (DATE); optional int32 w; } }",
                        row(List.of(row(0, 1), row(1, null))),
                        "{'1970-01-01':1,'1970-01-02':null}"),
                Arguments.of(
                        "optional group v (MAP) { repeated group kv { required group key { required int32 a; } required int32 value; } }",
                        row(List.of(row(row(1), 2))),
                        "{'{\\'a\\':1}':2}"),
                Arguments.of(
                        "optional group v (MAP) { repeated group key_value { required int32 key; } }", ones, "[1,2]"),
                Arguments.of(
                        """
                        optional group v { required int32 d (DECIMAL(5,2)); required double n; required binary b;
                          required int64 t (TIMESTAMP(NANOS,true)); required binary j (JSON); required binary s (STRING); }""",
                        row(150, Double.NaN, new byte[] {-1}, 1, "[true]", "é\"\\\n\t"),
                        "{'d':1.50,'n':'NaN','b':'/w==','t':'1970-01-01T00:00:00.000000001Z','j':[true],'s':'é\\'\\\\\\n\\u0009'}"));
    }

    @ParameterizedTest
    @MethodSource
    void layouts(String schema, List<Object> value, String json) {
        Path file = write(schema, value, value);
        String expected = json.replace('\'', '"');
        assertThat(TypedReading.natural(file).values()).containsExactly(expected, expected);
        assertThat(new TypedReading(file, Column.of("v", ColumnType.STRING)).values())
                .containsExactly(expected, expected);
    }

    @Test
    void whatJsonbRefusesIsABadRowAndTheNextRowIsWhole() {
        Path file = write(TEXTS, row(List.of("a\0b", "c")), row(List.of(new byte[] {-1})), row(List.of("d")));
        TypedReading reading = TypedReading.natural(file);
        assertThat(reading.values()).containsExactly("BAD", "BAD", "[\"d\"]");
        assertThat(reading.badRows)
                .extracting(BadRow::raw)
                .containsExactly("{\"v\":[\"a\\u0000b\",\"c\"]}", "{\"v\":[\"\\\\xFF\"]}");
        Column stripped = new Column(
                "v",
                ColumnType.JSON,
                new ColumnSource.Field("v"),
                null,
                null,
                null,
                false,
                null,
                List.of(Transform.STRIP_NUL),
                null);
        assertThat(new TypedReading(file, stripped).values()).startsWith("[\"ab\",\"c\"]");
    }

    @Test
    void embeddedJsonMustBeValidOnItsOwn() {
        Path file = write("repeated binary v (JSON);", List.of("1,2"), List.of("1", "2"));
        assertThat(TypedReading.natural(file).values()).containsExactly("BAD", "[1,2]");
    }

    @Test
    void limitsOnSizeAndDepthApply() {
        Path wide = write(TEXTS, row(Collections.nCopies(100, "x")));
        assertThat(TypedReading.natural(wide)
                        .within(new Limits(100, 1000, 10, 10, 10))
                        .failure()
                        .code())
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        Path deep = write(
                "optional group v { optional group a { optional group b { optional int32 c; } } }", row(row(row(1))));
        assertThat(TypedReading.natural(deep)
                        .within(new Limits(100, 1000, 10, 3, 10))
                        .all())
                .hasSize(1);
        for (int depth : new int[] {1, 2}) {
            assertThat(TypedReading.natural(deep)
                            .within(new Limits(100, 1000, 10, depth, 10))
                            .failure()
                            .message())
                    .contains("nested over " + depth);
        }
    }

    @Test
    void aListIsNoNumber() {
        assertThat(new TypedReading(write("repeated int32 v;", List.of(1)), Column.of("v", ColumnType.INTEGER))
                        .failure()
                        .message())
                .contains("LIST", "declare it as json");
    }

    @Test
    void aVariantIsRefusedOnlyWhereItIsDeclared() {
        Path file = ParquetFiles.write(
                folder.resolve("variant.parquet"),
                "optional group v (VARIANT(1)) { required binary metadata; required binary value; } required int32 id;",
                row(row("m", "v"), 7));
        assertThat(new TypedReading(file, Column.of("v", ColumnType.JSON))
                        .failure()
                        .message())
                .contains("column v", "VARIANT");
        assertThat(TypedReading.outline(file).names()).containsExactly("id");
        assertThat(TypedReading.outline(file).unreadable()).containsExactly("v");
        assertThat(new TypedReading(file, Column.of("id", ColumnType.INTEGER)).values())
                .containsExactly("7");
    }

    private Path write(String schema, List<?>... values) {
        return ParquetFiles.write(
                folder.resolve("nested.parquet"),
                schema,
                Stream.of(values).map(Collections::singletonList).toArray(List<?>[]::new));
    }
}
