package dev.highwater.format.avro;

import static dev.highwater.format.TypedReading.at;
import static dev.highwater.model.ColumnType.DATE;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.JSON;
import static dev.highwater.model.ColumnType.STRING;
import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.OpenFile;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.Failure;
import dev.highwater.model.Limits;
import dev.highwater.testing.AvroFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroNestedTest {

    private static final String VALUE =
            record("Value", "id", "'int'", "born", "['null', {'type': 'int', 'logicalType': 'date'}]");
    private static final String EVENT =
            record("Envelope", "before", "['null', " + VALUE + "]", "after", "['null', 'Value']", "op", "'int'");
    private static final String CHAIN = record("Link", "n", "'int'", "next", "['null', 'Link']");

    @TempDir
    Path folder;

    @Test
    void nestedValuesAreJson() {
        String parts = record(
                "Parts",
                "bytes",
                "'bytes'",
                "days",
                "{'type': 'map', 'values': {'type': 'int', 'logicalType': 'date'}}",
                "any",
                "{'type': 'array', 'items': ['null', 'float', 'string', " + record("Empty") + "]}",
                "text",
                "{'type': 'string', 'logicalType': 'json'}");
        Path file = write(
                record("R", "v", parts),
                row((Object)
                        row(new byte[] {0, -1}, Map.of("a\"", 1), row(null, 1.1f, Float.NaN, "x\n", row()), "[1]")),
                row((Object) row(new byte[0], Map.of(), row(), "1,2")));

        assertThat(TypedReading.natural(file).values())
                .containsExactly(
                        "{'bytes':'AP8=','days':{'a\\'':'1970-01-02'},'any':[null,1.1,'NaN','x\\n',{}],'text':[1]}"
                                .replace('\'', '"'),
                        "BAD");
    }

    @Test
    void columnsShareAFieldOrLieWithinAnothers() {
        TypedReading reading = new TypedReading(
                events(),
                at("/after/id", INTEGER),
                Column.found("again", STRING, "/after/id"),
                at("/after/born", DATE),
                at("after", JSON),
                at("/before/id", INTEGER),
                at("op", STRING));

        assertThat(reading.all())
                .extracting(Object::toString)
                .containsExactly(
                        "[1, 1, 1970-01-02, {\"id\":1,\"born\":\"1970-01-02\"}, null, 0]",
                        "[null, null, null, null, 1, 2]");
    }

    @Test
    void aPointerPicksEntriesOfArraysAndMaps() {
        Path file = write(
                record(
                        "R",
                        "keys",
                        "{'type': 'array', 'items': ['string', 'long']}",
                        "tags",
                        "{'type': 'map', 'values': " + CHAIN + "}"),
                row(row("a", 2, "c", 4), Map.of("x/y", row(1, row(2, null)), "z", row(3, null))),
                row(row("b"), Map.of("x/y", row(4, null))),
                row(row(), Map.of()));

        TypedReading reading = new TypedReading(
                file,
                at("/keys/3", INTEGER),
                at("/keys/0", STRING),
                at("/keys/1", JSON),
                at("/tags/x~1y/next/n", INTEGER),
                at("/tags/z", JSON));

        assertThat(reading.all())
                .extracting(Object::toString)
                .containsExactly(
                        "[4, a, 2, 2, {\"n\":3,\"next\":null}]",
                        "[null, b, null, null, null]",
                        "[null, null, null, null, null]");
    }

    @Test
    void aRowsFieldsAreMatchedLikeTopLevelOnes() {
        TypedReading reading = new TypedReading(events(), at("/after/I_D", INTEGER)).asChangeLog("/after");

        assertThat(reading.values()).containsExactly("1", null);
        try (OpenFile file = reading.open()) {
            assertThat(file.undeclaredColumns())
                    .anyMatch(column -> column.name().endsWith("born") && column.type() == DATE);
        }
    }

    @Test
    void anObjectIsOutlinedAndSampled() {
        SchemaOutline after = TypedReading.outline(events(), "/after");

        assertThat(after.columns()).containsExactly(Column.of("id", INTEGER), Column.of("born", DATE));
        assertThat(after.sample().rowCount()).isOne();
    }

    @Test
    void aFileMayHoldTombstonesAndSeveralKindsOfRecord() {
        Path file = write(
                "['null', %s, %s]"
                        .formatted(record("A", "id", "'int'"), record("B", "name", "'string'", "id", "'long'")),
                row(1),
                null,
                row("Bo", 2));

        TypedReading reading = TypedReading.natural(file);

        assertThat(reading.all()).containsExactly(Arrays.asList("1", null), List.of("2", "Bo"));
        assertThat(reading.lines).containsExactly(1L, 3L);
    }

    @Test
    void valuesThatAreNoRecordsAreOneColumn() {
        assertThat(new TypedReading(write("['null', 'string']", "a", null), at("value", STRING)).values())
                .containsExactly("a", null);
    }

    @Test
    void aValueThatContainsItselfEndsAtTheLimitEvenIfItIsNotRead() {
        Path file = write(CHAIN, row(1, row(2, row(3, null))), row(1, row(2, row(3, row(4, null)))));
        TypedReading reading = new TypedReading(file, at("n", INTEGER)).within(new Limits(1000, 1000, 10, 2, 1));

        Failure failure = reading.failure();

        assertThat(reading.rows).hasSize(1);
        assertThat(failure.message()).contains("HIGHWATER_LIMITS_MAX_JSON_DEPTH");
        assertThat(failure.line()).isEqualTo(2);
    }

    private Path events() {
        return write(EVENT, row(null, row(1, 1), 0), row(row(1, null), null, 2));
    }

    private Path write(String schema, Object... values) {
        return AvroFiles.write(folder.resolve("a.avro"), schema, values);
    }
}
