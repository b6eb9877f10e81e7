package dev.highwater.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What follows from JSON's lack of a header, and from records that share a line. */
class JsonFilesTest extends ServiceTest {

    private static final String INPUT = "input: {type: 'hourly', root: 't', format: 'json'}";

    private static String record(int id, String more) {
        return "{'id':%d,'ts':'2024-03-01T00:00:00Z'%s}".formatted(id, more).replace('\'', '"');
    }

    private void writeWithLateFields() {
        write(
                "t/FullData/a.json",
                IntStream.range(100, 300).mapToObj(id -> record(id, "") + "\n").collect(joining())
                        + record(2, ",'n':1,'o':{'a':1},'nothing':null"));
    }

    @Test
    void aFieldOfALateRecordIsReported() {
        define(INPUT);
        writeWithLateFields();

        assertThat(Api.texts(refresh().path("warnings"), "message"))
                .anyMatch(text -> text.contains("column o is not declared"));
    }

    @Test
    void aFieldOfALateRecordCanFailTheFile() {
        define(INPUT + ", onNewColumn: 'fail'");
        writeWithLateFields();

        assertThat(failure("UNDECLARED_COLUMN", "").path("column").stringValue())
                .isEqualTo("n");
    }

    @Test
    void aFieldIsAddedOnceItHasAValue() {
        define(INPUT + ", onNewColumn: 'add'");
        writeWithLateFields();
        assertThat(warnings(refresh())).containsOnly("COLUMN_ADDED");

        write("t/IncrementalData/2024/03/01/09/Upserts/u.json", record(3, ",'n':1.5,'nothing':true"));
        assertThat(warnings(provenRefresh(""))).containsOnly("COLUMN_ADDED");

        assertThat(query("select concat_ws(' ', id, n, o ->> 'a', nothing) from $t where id <= 100 order by id"))
                .containsExactly("2 1 1", "3 1.5 t", "100");
    }

    @Test
    void aChangeLogTakesNewColumnsFromItsRowAndNeverQuarantinesABrokenLine() {
        define("""
                input: {type: 'changes', format: 'json', pattern: 'log/{*}.json', row: 'after', deletedRow: 'before',
                        operation: {field: 'op', upsert: ['c'], delete: ['d']}, orderBy: [{field: '/source/lsn', type: 'integer'}]},
                lastUpdated: null, onNewColumn: 'add', onBadRow: 'quarantine', maxBadPercent: 100""");
        write("log/1.json", """
                {"op":"d","source":{"lsn":9},"before":{"id":1,"old":1},"after":null,"ts_ms":1}
                {"op":"c","source":{"lsn":1},"before":null,"after":{"id":1,"V":"a"}}
                {"op":"c","source":{"lsn":2},"before":null,"after":{"id":2,"V":"b","city":"Graz"}}""");

        assertThat(warnings(provenRefresh(""))).containsExactly("COLUMN_ADDED");
        assertThat(query("select concat_ws(' ', id, v, city) from $t")).containsExactly("2 b Graz");

        write("log/2.json", "{\"op\":\"c\",\"source\":{\"lsn\":10},\"after\":{\"id\":3}}", "{\"op\":\"d\",\"bef");
        assertThat(failure("BAD_ROW", "").path("line").intValue()).isEqualTo(2);
    }

    @Test
    void recordsOnOneLineRankAndAreQuarantinedEachByItself() {
        define(INPUT + ", onBadRow: 'quarantine', maxBadPercent: 100");
        write(
                "t/FullData/a.json",
                record(1, ",'v':'first'") + "{\"id\":\"x\"}{\"id\":\"y\"}" + record(1, ",'v':'last'"));

        provenRefresh("");

        assertThat(rows()).containsExactly("1=last");
        assertThat(api.all(table + "/bad-rows", 1))
                .map(bad -> bad.path("line"))
                .map(JsonNode::intValue)
                .containsExactly(2, 3);
    }
}
