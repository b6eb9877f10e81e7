package dev.highwater.format.parquet;

import static dev.highwater.format.TypedReading.at;
import static dev.highwater.model.ColumnType.DATE;
import static dev.highwater.model.ColumnType.DECIMAL;
import static dev.highwater.model.ColumnType.DOUBLE;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.JSON;
import static dev.highwater.model.ColumnType.STRING;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.RowSelection;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.Limits;
import dev.highwater.testing.ParquetFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetPointersTest {

    private static final String EVENT = """
            optional group after {
              required int64 id;
              optional int32 price (DECIMAL(9,2));
              optional group home { optional binary a/b (STRING); optional int32 since (DATE); }
            }
            optional boolean op;""";

    private static final String ORDERS = """
            optional group orders (LIST) { repeated group list { optional group element {
              optional group tags (MAP) { repeated group key_value {
                required binary key (STRING);
                optional group value (LIST) { repeated binary array (STRING); }
              } }
              optional int32 n;
            } } }
            optional group byId (MAP) { repeated group key_value { required int32 key; optional double value; } }""";

    @TempDir
    Path folder;

    @Test
    void aLeafKeepsItsTypeAndANullStepGivesNull() {
        TypedReading reading = new TypedReading(
                events(),
                at("/after/id", INTEGER),
                at("/after/price", DECIMAL),
                at("/after/home/a~1b", STRING),
                at("/after/home/since", DATE),
                at("/after/home", JSON),
                at("/op", STRING));

        assertThat(reading.all())
                .extracting(Object::toString)
                .containsExactly(
                        "[1, 2.50, York, 1970-01-02, {\"a/b\":\"York\",\"since\":\"1970-01-02\"}, true]",
                        "[2, null, null, null, null, false]",
                        "[null, null, null, null, null, null]");
    }

    @Test
    void aPointerPicksEntriesOfListsAndMaps() {
        List<Object> first = row(row(List.of(row("a", row(List.of("x", "y"))), row("b", row(List.of("z"))))), 1);
        List<Object> second = row(row(List.of(row("b", row(List.of("p"))), row("b", row(List.of("q", "r"))))), 2);
        Path file = ParquetFiles.write(
                folder.resolve("orders"),
                ORDERS,
                row(row(List.of(row((Object) first), row((Object) second))), row(List.of(row(7, 0.5), row(8, 1.5)))),
                row(row(List.of()), row(List.of())),
                row(null, null),
                row(row(List.of(row((Object) null), row((Object) first))), row(List.of(row(8, null)))));

        TypedReading reading = new TypedReading(
                file,
                at("/orders/0/tags/a/1", STRING),
                at("/orders/1/tags/b/0", STRING),
                at("/orders/1/tags/b", JSON),
                at("/orders/1/n", INTEGER),
                at("/orders/2", JSON),
                at("/byId/8", DOUBLE));

        assertThat(reading.all())
                .extracting(Object::toString)
                .containsExactly(
                        "[y, q, [\"q\",\"r\"], 2, null, 1.5]",
                        "[null, null, null, null, null, null]",
                        "[null, null, null, null, null, null]",
                        "[null, z, [\"z\"], 1, null, null]");
    }

    @Test
    void aPickedValueOutlastsItsPage() {
        List<List<Object>> rows = IntStream.range(0, 600)
                .mapToObj(id -> row(List.of("first " + id, "second " + id)))
                .toList();
        Path file = ParquetFiles.write(
                folder.resolve("pages"),
                "repeated binary v (STRING);",
                writer -> writer.withDictionaryEncoding(false).withPageRowCountLimit(100),
                rows);

        assertThat(new TypedReading(file, at("/v/1", STRING)).values())
                .isEqualTo(
                        IntStream.range(0, 600).mapToObj(id -> "second " + id).toList());
    }

    @Test
    void theEntriesThatArePassedOverCountAgainstTheRecordsLimit() {
        Path file = ParquetFiles.write(folder.resolve("long"), "repeated int32 v;", row(Collections.nCopies(200, 7)));

        assertThat(new TypedReading(file, at("/v/0", INTEGER))
                        .within(new Limits(100, 100, 10, 10, 1))
                        .failure()
                        .message())
                .contains("HIGHWATER_LIMITS_MAX_RECORD_BYTES");
    }

    @Test
    void aTopLevelFieldKeepsItsName() {
        Path file = ParquetFiles.write(
                folder.resolve("slashes"),
                "required int32 /a/b; required int32 /A/C; required group a { required int32 b; required int32 c; }",
                row(1, 2, row(3, 4)));

        assertThat(new TypedReading(file, at("/a/b", INTEGER), at("/a/c", INTEGER)).all())
                .containsExactly(List.of("1", "2"));
    }

    @Test
    void onlyTheLeavesAtThePointerAreRead() {
        Path file = ParquetFiles.write(
                folder.resolve("variant"),
                "required group v { required int32 id; required group any (VARIANT(1)) { required binary metadata; required binary value; } }",
                row((Object) row(1, row("a", "b"))));

        assertThat(new TypedReading(file, at("/v/id", INTEGER)).values()).containsExactly("1");
        assertThat(new TypedReading(file, at("/v/any/name", STRING)).failure().message())
                .contains("VARIANT");
    }

    @Test
    void anObjectIsOutlinedAndSampled() {
        SchemaOutline after = TypedReading.outline(events(), "/after");

        assertThat(after.columns())
                .containsExactly(Column.of("id", INTEGER), Column.of("price", DECIMAL), Column.of("home", JSON));
        assertThat(after.sample().rowCount()).isEqualTo(2);
    }

    @Test
    void aRowsFieldsAreMatchedLikeTopLevelOnes() {
        TypedReading reading =
                new TypedReading(events(), at("/after/I_D", INTEGER), at("op", STRING)).asChangeLog("/after");

        assertThat(reading.all())
                .extracting(Object::toString)
                .containsExactly("[1, true]", "[2, false]", "[null, null]");
        try (OpenFile file = reading.open()) {
            assertThat(file.undeclaredColumns())
                    .anyMatch(column -> column.name().endsWith("price") && column.type() == DECIMAL);
        }
    }

    @Test
    void aPointerFollowsTheNamesThatATableFormatGives() {
        LogicalField key = new LogicalField("key", "id", null, INTEGER, null, null, List.of());
        LogicalField added = new LogicalField("added", "added", null, DATE, null, null, List.of());
        ParquetView view = new ParquetView(
                List.of(new LogicalField("row", "after", null, JSON, null, null, List.of(key, added))),
                List.of(),
                RowSelection.ALL);

        assertThat(new TypedReading(
                                events(), at("/row/key", INTEGER), at("/row/added", DATE), at("/row/price", DECIMAL))
                        .openedBy(view::open)
                        .all())
                .extracting(Object::toString)
                .containsExactly("[1, null, null]", "[2, null, null]", "[null, null, null]");
    }

    private Path events() {
        return ParquetFiles.write(
                folder.resolve("events"),
                EVENT,
                row(row(1, 250, row("York", 1)), true),
                row(row(2, null, null), false),
                row(null, null));
    }
}
