package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ParquetFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DebeziumDiscoveryTest extends ProducerTest {

    private static final String TOPIC = "topics/db.public.people/";
    private static final String FIRST = TOPIC + "partition=0/db.public.people+0+0000000000.json";
    private static final String LATER = TOPIC + "partition=1/db.public.people+1+0000000000.json";

    private static String event(String op, String source, String before, String after) {
        return "{'before': %s, 'after': %s, 'source': {'table': 'people', %s}, 'op': '%s', 'ts_ms': 1}"
                .formatted(before, after, source, op);
    }

    private static String postgres(String op, int lsn, String before, String after) {
        return event(op, "'connector': 'postgresql', 'lsn': " + lsn, before, after);
    }

    private static String person(int id, String name) {
        return "{'id': %d, 'name': '%s'}".formatted(id, name);
    }

    @Test
    void followsOperationsAndPartitionsThatTheSampleLacks() {
        writeJson(FIRST, postgres("r", 90, "null", person(1, "Ada")), postgres("r", 90, "null", person(2, "Bob")));
        JsonNode definition = proposal("", "debezium");
        assertThat(definition.path("name").stringValue()).isEqualTo("people");
        assertThat(notes(discover(""))).contains("The events have no schema");
        assertThat(accept(definition)).containsExactly("1|Ada", "2|Bob");

        writeJson(
                LATER,
                postgres("u", 101, "null", person(1, "__debezium_unavailable_value")),
                postgres("u", 99, "null", person(1, "Al")),
                postgres("d", 102, "{'id': 2, 'name': null}", "null"),
                "null",
                postgres("c", 102, "null", person(3, "Bob")));
        assertThat(follow(definition)).containsExactly("1|Al", "3|Bob");

        writeJson(
                TOPIC + "partition=0/db.public.people+0+0000000002.json",
                postgres("t", 103, "null", "null"),
                postgres("c", 104, "null", person(4, "Di")));
        assertThat(follow(definition)).containsExactly("4|Di");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mysql     | 'file': 'bin.000001', 'pos': 900, 'row': 1     | 'file': 'bin.000002', 'pos': 4, 'row': 0
            mariadb   | 'file': 'bin.000001', 'pos': 9, 'row': 9       | 'file': 'bin.000001', 'pos': 9, 'row': 10
            sqlserver | 'commit_lsn': '0000002a:0009', 'change_lsn': null | 'commit_lsn': '0000002a:000a', 'change_lsn': '1'
            oracle    | 'scn': '999', 'commit_scn': null               | 'scn': '1000', 'commit_scn': '1001'
            """)
    void ordersByThePlaceInTheLogOfEachDatabase(String connector, String earlier, String later) {
        String source = "'connector': '" + connector + "', ";
        writeJson(
                FIRST,
                event("u", source + later, person(1, "Ada"), person(1, "Al")),
                event("r", source + earlier, "null", person(1, "Ada")));

        assertThat(accept(proposal("", "debezium"))).containsExactly("1|Al");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            year=2024/month=02/day=29/hour=23 | year=2024/month=03/day=01/hour=00
            year=2023/month=12/day=31         | year=2024/month=1/day=1
            dt=2024-02-29                     | dt=2024-03-01
            2024/02/29                        | 2024/03/01
            """)
    void followsTimeFoldersInTheOrderOfOffsetsWhereEventsHaveNoPlace(String first, String later) {
        String source = "'connector': 'postgresql', 'lsn': null";
        writeJson(TOPIC + first + "/db.public.people+0+0000000000.json", event("r", source, "null", person(1, "Ada")));
        JsonNode definition = proposal(TOPIC + first, "debezium");

        writeJson(TOPIC + later + "/db.public.people+0+0000000001.json", event("u", source, "null", person(1, "Al")));

        assertThat(input(definition, "pattern")).contains("{at:yyyy}");
        assertThat(accept(definition)).containsExactly("1|Al");
    }

    @Test
    void takesTheKeyFromDeletesThatFillOtherColumnsWithZeros() {
        writeJson(
                FIRST,
                postgres("c", 1, "null", "{'shop': 'a', 'item': 'x', 'owner_id': 7, 'name': 'n'}"),
                postgres("c", 2, "null", "{'shop': 'b', 'item': 'y', 'owner_id': 8, 'name': 'm'}"),
                postgres("d", 3, "{'shop': 'a', 'item': 'x', 'owner_id': 0, 'name': ''}", "null"));

        assertThat(key(proposal("", "debezium"))).containsExactly("shop", "item");
    }

    @Test
    void takesTheKeyFromTheSinksKeyFilesAndReadsNoneOfThem() {
        writeJson(FIRST, postgres("c", 1, "null", person(1, "Ada")));
        writeJson(FIRST.replace(".json", ".keys.json"), "{'name': 'Ada'}");

        JsonNode definition = proposal("", "debezium");

        assertThat(key(definition)).containsExactly("name");
        assertThat(accept(definition)).containsExactly("1|Ada");
    }

    @Test
    void readsEnvelopesInParquet() {
        String row = "{ required int32 id; optional binary name (STRING); }";
        ParquetFiles.write(
                lake.resolve(FIRST.replace(".json", ".snappy.parquet")),
                "optional group before %s optional group after %s required binary op (STRING);".formatted(row, row)
                        + " required group source { required binary connector (STRING); optional int64 lsn; }",
                ParquetFiles.row(null, ParquetFiles.row(1, "Al"), "u", ParquetFiles.row("postgresql", 10)),
                ParquetFiles.row(null, ParquetFiles.row(1, "Ada"), "c", ParquetFiles.row("postgresql", 9)),
                ParquetFiles.row(null, ParquetFiles.row(2, "Bob"), "c", ParquetFiles.row("postgresql", 11)),
                ParquetFiles.row(ParquetFiles.row(2, null), null, "d", ParquetFiles.row("postgresql", 12)));

        assertThat(notes(discover(""))).doesNotContain("no schema");
        assertThat(accept(proposal("", "debezium"))).containsExactly("1|Al");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            '__op': 'c', '__lsn': 9, '__table': 'p', '__deleted': 'false' | '__op': 'd', '__lsn': 10, '__table': 'p', '__deleted': 'true'
            '__deleted': 'false'                                          | '__deleted': 'true'
            """)
    void followsFlattenedEvents(String created, String deleted) {
        writeJson(FIRST, "{'id': 1, 'name': 'Ada', " + created + "}", "{'id': 2, 'name': 'Bob', " + created + "}");
        JsonNode definition = proposal("", "debezium");

        writeJson(FIRST.replace("00.json", "02.json"), "{'id': 1, 'name': null, " + deleted + "}");

        assertThat(accept(definition)).containsExactly("2|Bob");
    }

    @Test
    void knowsItsEventsInAnyLayout() {
        writeJson("people/b.json", postgres("c", 9, "null", person(1, "Ada")));
        writeJson("people/a.json", postgres("u", 10, "null", person(1, "Al")));

        assertThat(accept(proposal("", "debezium"))).containsExactly("1|Al");
    }

    @Test
    void holdsBackEventsThatMayNotGiveTheUpstreamTable() {
        writeJson("a/" + FIRST, "{'id': 1, '__op': 'c'}");
        writeJson("b/events.json", "{'id': 1, '__deleted': 'false'}");
        writeJson(
                "c/" + FIRST,
                postgres("c", 1, "null", person(1, "Ada")),
                postgres("c", 2, "null", person(2, "Red")).replace("people", "teams"));
        writeJson("d/" + FIRST, event("c", "'connector': 'mongodb'", "null", "'{}'"));

        onlyDraft(discover("a"), "most likely drops deletes");
        onlyDraft(discover("b"), "in the order of their files' names");
        onlyDraft(discover("c"), "several tables");
        assertThat(discover("d").path("tables")).isEmpty();
        assertThat(notes(discover("d"))).contains("MongoDB");
    }

    @Test
    void leavesAnyOtherTopicAFileSetThatKeepsExpiredRows() {
        writeJson("topics/clicks/partition=0/clicks+0+0000000000.json", "{'page': 'a', 'n': 1}");

        JsonNode found = discover("");

        assertThat(input(onlyTable(found), "type")).isEqualTo("fileset");
        assertThat(onlyTable(found).path("input").has("onRemoved")).isFalse();
        assertThat(found.path("producers")).isEmpty();
    }
}
