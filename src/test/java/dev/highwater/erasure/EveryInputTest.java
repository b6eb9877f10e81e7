package dev.highwater.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class EveryInputTest extends ErasingTest {

    @ParameterizedTest
    @EnumSource
    void noRefreshOfAnyModeBringsAKeyBack(InputType type) throws IOException {
        TestInput files = TestInput.of(type, lake, "t");
        files.put("first", "1=a");
        String holder = files.put("second", "2=b", "3=c");
        define(files.fields() + ", " + TRACKED);
        refresh();

        Files.move(lake.resolve("t"), lake.resolve("away"));
        JsonNode erased = erase("2");
        Files.move(lake.resolve("away"), lake.resolve("t"));

        assertThat(effect(erased)).containsExactly(0, 0, 1);
        assertThat(filesNamedBy(erased)).containsExactly(holder);
        assertThat(status().path("rowCount").intValue()).isEqualTo(2);
        assertThat(verification()).containsOnly(0);

        files.put("second", "2=B", "3=C");
        files.put("third", "2=new", "4=d");
        assertThat(effect(provenRefresh(""))).containsExactly(1, 1, 0);
        assertThat(effect(refresh(recompute("column: 'id', op: 'le', value: 3"))))
                .containsOnly(0);
        assertThat(effect(refresh(FULL))).containsOnly(0);
        assertThat(query("select concat(_hw_change, v) from $t_changes where id = 2"))
                .containsExactly("delete");
        sql("drop table $t");
        refresh(FULL);

        assertThat(rows()).containsExactly("1=a", "3=C", "4=d");
        assertThat(warnings(status())).isEmpty();
        assertThat(stateOf(2)).isEqualTo("ERASED");
        assertThat(query("select distinct id from $t_history")).containsExactlyInAnyOrder("1", "3", "4");
    }

    @Test
    void icebergsDeletesOfAnErasedRowAreCountedAndTakeNoOther() {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t")).create(IcebergWriter.ID_V_TS);
        iceberg.append(iceberg.row(1L, "a"), iceberg.row(2L, "b"), iceberg.row(3L, "c"));
        define("input: {type: 'iceberg', root: 't'}, lastUpdated: null, maxDeletePercent: 100");
        refresh();
        erase("2");
        long before = iceberg.snapshotId();

        iceberg.deleteByPosition(row -> List.of(2L, 3L).contains(row.get(0, Long.class)));
        JsonNode amended = provenRefresh("");

        assertThat(amended.path("rowsRead").intValue()).isEqualTo(2);
        assertThat(effect(amended)).containsExactly(0, 0, 1);
        assertThat(api.get(table + "/files").at("/items/0/rowCount").intValue()).isOne();

        iceberg.table().manageSnapshots().rollbackTo(before).commit();
        provenRefresh("");

        assertThat(rows()).containsExactly("1=a", "3=c");
    }

    @Test
    void afterALiftIcebergCanDeleteTheKeysBadRow() {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t")).create(IcebergWriter.ID_V_TS);
        iceberg.append(iceberg.row(1L, "a"), iceberg.row(2L, "no\0text"));
        define("input: {type: 'iceberg', root: 't'}, lastUpdated: null");
        failure("BAD_ROW", "");
        erase("2");
        refresh();
        api.delete(table + "/erasures?key=2").expect(204);

        iceberg.deleteByPosition(row -> row.get(0, Long.class) == 2);
        refresh();

        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void theEarlierSnapshotsThatAHistoryReadsLeaveTheKeyOutToo() {
        define(
                "input: {type: 'snapshots', pattern: 't/{at:yyyy}-{at:MM}-{at:dd}.csv', format: 'csv'}, lastUpdated: null, "
                        + TRACKED);
        erase("1");
        write("t/2024-03-01.csv", "id,v,ts", "1,a,", "2,b,");
        write("t/2024-03-02.csv", "id,v,ts", "1,A,", "2,B,");

        refresh();

        assertThat(query("select concat(id, v) from $t_history")).containsExactlyInAnyOrder("2b", "2B");
    }

    @Test
    void aChangeLogForgetsWhereAKeysValuesCameFrom() {
        event("1", "op: 'c', n: 1, after: {id: 1, v: 'a'}", "op: 'c', n: 2, after: {id: 2, v: 'b'}");
        event("2", "op: 'u', n: 3, after: {id: 1, v: '?'}", "op: 'u', n: 4, after: {id: 3, v: '?'}");
        defineEnvelopes();
        refresh();
        assertThat(warnings(status())).containsExactly("VALUES_UNKNOWN");

        assertThat(filesNamedBy(erase("1", "3"))).containsExactly("log/1", "log/2");

        assertThat(warnings(status())).isEmpty();
        assertThat(
                        query(
                                "select count(*) from highwater.value_origin where table_id = (select max(id) from highwater.lake_table)"))
                .containsExactly("0");
        event("3", "op: 'd', n: 5, before: {id: 1}", "op: 't', n: 6", "op: 'c', n: 7, after: {id: 1, v: 'again'}");
        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 1);
        assertThat(rows()).isEmpty();
    }

    @Test
    void aBadRecordIsNotTakenForTheErasedDeleteBeforeIt() {
        event("1", "op: 'c', n: 1, after: {id: 1, v: 'a'}");
        defineEnvelopes();
        erase("1");

        event("2", "op: 'd', n: 2, before: {id: 1}", "op: 'd', n: 3, before: {id: 'x'}");
        assertThat(failure("BAD_ROW", "").path("line").intValue()).isEqualTo(2);

        write("log/2", "{\"op\":\"d\",\"n\":2,\"before\":{\"id\":1}}", "{\"op\":\"c\",\"n\":3,\"after\":broken}");
        assertThat(failure("BAD_ROW", "").path("line").intValue()).isEqualTo(2);
    }

    private void defineEnvelopes() {
        define("""
                input: {type: 'changes', format: 'json', pattern: 'log/{*}', row: 'after', deletedRow: 'before', unchanged: '?',
                        operation: {field: 'op', upsert: ['c', 'u'], delete: ['d'], truncate: ['t']}, orderBy: [{field: 'n', type: 'integer'}]},
                lastUpdated: null, columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]""");
    }

    private void event(String name, String... records) {
        write(
                "log/" + name,
                Stream.of(records)
                        .map(fields -> Api.json("{" + fields + "}").toString())
                        .toArray(String[]::new));
    }
}
