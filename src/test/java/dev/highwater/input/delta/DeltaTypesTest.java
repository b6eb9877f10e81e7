package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The types that Delta Kernel does not know, or that Highwater cannot read. */
class DeltaTypesTest extends DeltaServiceTest {

    @Test
    void voidIntervalsAndUserDefinedTypesAreRead() throws IOException {
        String point = "{type: 'udt', class: 'org.example.Point', sqlType: %s}"
                .formatted(struct(field("x", "double"), field("none", "void"), field("age", "interval year")));
        ObjectNode file = file("a", """
                        optional int64 id; optional binary v (STRING); optional int32 months; optional int64 micros;
                        optional group point { optional double x; optional int32 age; }""", List.of(row(1, "a", -14, -90_000_500_000L, row(1.5, 24))))
                .set("partitionValues", Api.json("{}"));
        file.withObject("partitionValues").put("part", "INTERVAL '1 02:03' DAY TO MINUTE");
        delta.schema(
                        struct(
                                ID,
                                field("v", "varchar(5)"),
                                field("nothing", "void"),
                                field("months", "interval year to month"),
                                field("micros", "interval day to second"),
                                field("point", point),
                                field("part", "interval day to minute")),
                        "'part'",
                        "")
                .add(file)
                .commit();
        define(deltaTable("onNewColumn: 'add', columns: [" + ID_AND_V + ", {name: 'nothing', type: 'date'}]"));

        refresh();

        assertThat(query("select concat_ws('|', v, nothing, months, micros, part, point) from $t"))
                .containsExactly("a|P-14M|P-1DT-3600.5S|P1DT7380S|{\"x\": 1.5, \"age\": \"P24M\", \"none\": null}");
        assertThat(query("select concat_ws('|', months::interval, micros::interval) from $t"))
                .containsExactly("-1 years -2 mons|-1 days -01:00:00.5");
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            INTERVAL '-1-2' YEAR TO MONTH, -14
            INTERVAL '3' MONTH, 3
            INTERVAL '-25:00:01.5' HOUR TO SECOND, -90001500000
            """)
    void anIntervalOfAPartitionIsCounted(String logged, long count) {
        assertThat(DeltaTypes.countOf(logged)).isEqualTo(count);
    }

    @Test
    void aTypeThatCannotBeReadMattersOnlyWhereItIsDeclared() throws IOException {
        String variants = "{type: 'array', elementType: 'variant', containsNull: true}";
        delta.schema(struct(ID, V)).add(file("a", "1=a")).commit();
        delta.features("variantType", "variantShredding", "geospatial")
                .schema(struct(
                        field("Extra", variants), ID, V, field("shape", "geometry(OGC:CRS84)"), field("z", "hologram")))
                .add(file("b", "2=b"))
                .commit();

        JsonNode found = api.post(source + "/discover", "{path: ''}").expect(200);
        assertThat(Api.texts(found.at("/tables/0/columns"), "name")).containsExactly("id", "v");
        assertThat(String.join(" ", Api.texts(found.path("notes"), "message")))
                .contains("'Extra' is left out", "'variant'", "'shape'", "'hologram'");

        define(deltaTable("onNewColumn: 'add'"));
        refresh();
        assertThat(rows()).containsExactly("1=a", "2=b");

        JsonNode declared = definition(
                deltaTable("name: 'u', columns: [" + ID_AND_V + ", {name: 'extra', type: 'json', optional: true}]"));
        api.post(source + "/tables", declared).expect(201);
        JsonNode error = api.awaitEnd(start("tables: ['u']")).at("/tables/0/error");
        assertThat(error.path("code").stringValue()).isEqualTo("DELTA_FEATURE_UNSUPPORTED");
        assertThat(message(error)).contains("extra", "'variant'", "undeclared");
    }

    @Test
    void aPartitionMayBeInfinite() throws IOException {
        delta.schema(struct(ID, V, field("until", "date")), "'until'", "")
                .add(file("a", "1=a").set("partitionValues", Api.json("{until: 'infinity'}")))
                .commit();
        define(deltaTable("columns: [" + ID_AND_V + ", {name: 'until', type: 'date'}]"));
        refresh();

        assertThat(query("select until::text from $t")).containsExactly("infinity");
    }
}
