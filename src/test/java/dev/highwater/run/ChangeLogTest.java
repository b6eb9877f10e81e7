package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ChangeLogTest extends ServiceTest {

    private static final String OPERATION =
            "operation: {field: 'op', upsert: ['I', 'U'], delete: ['D'], truncate: ['T'], ignore: ['M']}";
    private static final String BY_N = OPERATION + ", orderBy: [{field: 'n', type: 'integer'}]";
    private static final String INITIAL = "initial: 'log/LOAD{*}', ";
    private static final String HEADER = "op,n,id,v";
    private static final String ID_AND_V = "{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}";
    private static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100";
    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String ENVELOPE = BY_N.replace("'n'", "'/source/lsn'")
            + ", format: 'json', row: 'after', deletedRow: 'before', unchanged: '?'";

    @Test
    void theOrderFieldsRankInTurnAndExplainNamesThem() {
        write(
                "log/1",
                "op,file,pos,id,v",
                "U,bin.10,5,1,late",
                "U,bin.09,70,1,early",
                "U,bin.10,9.5,2,early",
                "U,bin.10,10,2,late",
                "M,,,,");
        defineLog(OPERATION + ", orderBy: [{field: 'file', type: 'string'}, {field: 'pos', type: 'decimal'}]", "");

        assertThat(warnings(provenRefresh(""))).isEmpty();

        assertThat(rows()).containsExactly("1=late", "2=late");
        assertThat(explain(2).path("order"))
                .isEqualTo(Api.json("[{field: 'file', value: 'bin.10'}, {field: 'pos', value: '10'}]"));
    }

    @Test
    void withoutOrderByLastUpdatedRanksButNeverForAnInitialRow() {
        write("log/LOAD1", "id,v,ts", "1,copied,2024-03-09T12:00:00Z", "2,copied,");
        write(
                "log/1",
                "op,id,v,ts",
                "U,1,late,2024-03-09T11:00:00.000000002Z",
                "U,1,early,2024-03-09T11:00:00.000000001Z");
        defineLog(INITIAL + OPERATION, "columns: [" + COLUMNS + "], lastUpdated: 'ts'");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=late", "2=copied");
        assertThat(explain(2).path("reason").asString()).contains("initial file");

        write("log/2", "op,id,v,ts", "D,1,,");

        assertThat(failure("BAD_ROW", "").path("column").asString()).isEqualTo("ts");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        X,3,1,b   | op | none of the operations
        ,3,1,b    | op | null is none
        D,,1,     | n  | needs a value
        D,3,one,  | id | one
        T,x,,     | n  | x
        U,3,1,b,c |    | 5 fields
        """)
    void aRecordThatMayBeADeleteIsNeverQuarantined(String record, String column, String cause) {
        write("log/1", HEADER, "I,1,1,a", record);
        defineLog(BY_N, QUARANTINE);

        JsonNode error = failure("BAD_ROW", "");

        assertThat(error.path("line").intValue()).isEqualTo(3);
        assertThat(error.path("column").asString("")).isEqualTo(Objects.toString(column, ""));
        assertThat(error.path("message").asString()).contains(cause);
    }

    @Test
    void aBadUpsertIsQuarantined() {
        write("log/1", HEADER, "I,1,1,a", "U,,1,unranked", "U,3,,keyless");
        defineLog(BY_N, QUARANTINE);

        provenRefresh("");

        assertThat(rows()).containsExactly("1=a");
        assertThat(api.all(table + "/bad-rows", 10))
                .map(row -> row.path("column").asString())
                .containsExactly("n", "id");
    }

    @Test
    void aFileMayLackWhatNoneOfItsRecordsNeeds() {
        write("log/1", "n,id,v", "1,1,a", "1,2,b");
        write("log/2", "op,n,id", "D,2,1");
        defineLog(BY_N.replace("'I'", "null"), "");
        provenRefresh("");
        assertThat(rows()).containsExactly("2=b");

        write("log/3", "op,n,id", "D,3,1", "U,4,2");
        assertThat(failure("MISSING_COLUMN", "").path("line").intValue()).isEqualTo(3);
        write("log/3", "op,id,v", "U,2,c");
        assertThat(failure("MISSING_COLUMN", "").path("message").asString())
                .contains("input.orderBy")
                .doesNotContain("_hw_");
    }

    @Test
    void withoutAHeaderTheFieldCountTellsWhetherAnInitialFileHasTheOperation() {
        write("log/LOAD1", "1,a", "2,b");
        write("log/LOAD2", "I,3,c");
        write("log/1", "D,1,a", "U,2,new");
        api.post(source + "/tables", logDefinition(OPERATION, "csv: {header: false}"))
                .problem(400, "INVALID_REQUEST");
        defineLog(
                INITIAL + OPERATION,
                "csv: {header: false}, columns: [{name: 'op', type: 'string', stored: false}, " + ID_AND_V + "]");

        provenRefresh("");

        assertThat(rows()).containsExactly("2=new", "3=c");
    }

    @Test
    void anInitialFileThatHasGainedAColumnIsNotTakenToHaveTheOperation() {
        write("log/LOAD1", "1,10,a");
        defineLog(
                INITIAL + OPERATION,
                "csv: {header: false}, columns: [{name: 'op', type: 'string', stored: false}, " + ID_AND_V + "]");

        assertThat(failure("BAD_FILE", "").path("message").asString())
                .contains("'1' is no operation", "gained a column");
    }

    @Test
    void anInitialFileMayStartWithAColumnThatLooksLikeTheOperation() {
        write("log/LOAD1", "U,1,a");
        write("log/LOAD2", "U,2,b,x", "D,3,c,x");
        write("log/LOAD3", "I,U,4,d");
        defineLog(INITIAL + OPERATION, """
                csv: {header: false},
                columns: [{name: 'op', type: 'string', stored: false}, {name: 'state', type: 'string'}, %s,
                          {name: 'added', type: 'string', optional: true}]""".formatted(ID_AND_V));

        provenRefresh("");

        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");
    }

    @Test
    void aRewrittenInitialFileWaitsForAFullRefreshAlsoAfterARecompute() {
        write("log/LOAD1", "id,v", "1,a", "2,b");
        defineLog(INITIAL + BY_N, "");
        refresh();
        write("log/LOAD1", "id,v", "1,new", "2,new");
        write("log/LOAD2", "id,v", "3,c");
        refresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 1}]}");

        refresh();

        assertThat(rows()).containsExactly("1=new", "2=b", "3=c");
        assertThat(explain(3).has("order")).isFalse();
        assertThat(warnings(status())).containsExactly("FULL_DATA_CHANGED");
        provenRefresh(FULL);
        assertThat(rows()).containsExactly("1=new", "2=new", "3=c");
        assertThat(warnings(status())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"log/LOAD1", "log/1"})
    void aFullRefreshDoesNotLoseWhatExpiredFilesGave(String expired) throws IOException {
        write("log/LOAD1", "id,v", "1,a");
        write("log/1", HEADER, "I,1,2,b");
        write("log/2", HEADER, "I,2,3,c");
        defineLog(INITIAL + BY_N, "");
        refresh();
        Files.delete(lake.resolve(expired));

        assertThat(warnings(provenRefresh(""))).isEmpty();
        failure("HISTORY_MISSING", FULL);

        assertThat(rows()).hasSize(3);
    }

    @Test
    void deletesAndTruncatesAreNoMassDeleteButARewriteIs() {
        write("log/1", HEADER, "I,1,1,a", "I,2,2,b", "I,3,3,c");
        defineLog(BY_N, "");
        refresh();
        write("log/1", HEADER, "I,1,1,a");
        failure("MASS_DELETE", "");

        write("log/2", HEADER, "T,4,,");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 3);
        assertThat(explain(1).path("reason").asString()).contains("truncate");
        assertThat(explain(1).path("relativePath").asString()).isEqualTo("log/2");
    }

    @Test
    void anEnvelopeGivesItsRowAndNoOtherColumns() {
        event(
                "1",
                "op: 'I', source: {lsn: 1}, before: null, after: {ID: 1, v: 'a'}",
                "op: 'I', source: {lsn: 2}, after: {ID: 2, v: 'b'}");
        event(
                "2",
                "op: 'D', source: {lsn: 3}, before: {id: 2, v: '', old: 1}, after: null",
                "op: 'U', source: {lsn: 4}, after: {id: 1, v: '?', 'a/b': 7}");
        defineLog(
                ENVELOPE,
                "onNewColumn: 'add', columns: [" + ID_AND_V
                        + ", {name: 'lsn', type: 'integer', sourceName: '/source/lsn'}]");

        assertThat(warnings(provenRefresh(""))).containsExactly("COLUMN_ADDED");

        assertThat(query("select concat_ws(' ', id, v, lsn, a_b) from $t")).containsExactly("1 a 4 7");
    }

    @Test
    void anUnchangedValueIsKnownInEveryFormThatDebeziumGivesIt() {
        event("2", """
                op: 'U', source: {lsn: 2}, after: {id: 1, v: 'YXMgYmVmb3Jl', bytes: 'YXMgYmVmb3Jl', doc: 'as before', texts: ['as before'],
                numbers: [97, 115, 32, 98, 101, 102, 111, 114, 101], map: {'as before': 'as before'}}""");
        defineLog(ENVELOPE.replace("?", "as before"), """
            columns: [%s, {name: 'bytes', type: 'binary'}, {name: 'doc', type: 'json'}, {name: 'texts', type: 'json'},
                      {name: 'numbers', type: 'json'}, {name: 'map', type: 'json'}]""".formatted(ID_AND_V));
        provenRefresh("");
        assertThat(status().at("/warnings/0/message").asString()).contains("(6 in all)");
        assertThat(explain(1).path("reason").asString()).contains("numbers", "unchanged");

        event(
                "1",
                "op: 'I', source: {lsn: 1}, after: {id: 1, v: 'a', bytes: '+w==', doc: 1, texts: ['x'], numbers: [1], map: null}");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);
        assertThat(query("select concat_ws(' ', v, bytes, doc, texts, numbers, map) from $t"))
                .containsExactly("a \\xfb 1 [\"x\"] [1]");
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aFilterCannotJudgeAnUnchangedValue() {
        write("log/1", HEADER, "I,1,1,a", "U,2,1,?");
        defineLog(BY_N + ", unchanged: '?'", "filter: [{column: 'v', op: 'eq', value: 'a'}]");

        assertThat(failure("BAD_ROW", "").path("message").asString()).contains("marked as unchanged");
    }

    @Test
    void aValueIsUnknownWhenItsFileTakesItBackWhileOthersAreMissing() throws IOException {
        write("log/1", HEADER, "I,1,1,first");
        Path second = write("log/2", HEADER, "U,2,1,second");
        write("log/3", HEADER, "U,3,1,third");
        write("log/4", HEADER, "U,4,1,?");
        defineLog(BY_N + ", unchanged: '?'", "");
        refresh();
        Files.delete(second);
        write("log/3", HEADER);

        refresh();

        assertThat(rows()).containsExactly("1=");
        assertThat(warnings(status())).containsExactly("VALUES_UNKNOWN");
    }

    @Test
    void aFileSetBecomesAChangeLogInPlaceAndBack() {
        write(
                "log/1",
                "op,id,v,ts",
                "I,1,a,2024-01-01T00:00:00Z",
                "I,2,b,2024-01-01T00:00:00Z",
                "D,2,b,2024-01-02T00:00:00Z");
        String fileSet = "input: {type: 'fileset', format: 'csv', pattern: 'log/{*}'}";
        define(fileSet);
        refresh();

        edit(logDefinition(OPERATION, "columns: [" + COLUMNS + "], fullRefresh: {dryRun: true}"));
        edit(logDefinition(OPERATION, "columns: [" + COLUMNS + "], fullRefresh: {}"));
        assertThat(rows()).containsExactly("1=a");
        assertThat(verification()).containsOnly(0);
        sql("create view %s.everything as select * from $t".formatted(schema));

        edit(definition(fileSet + ", fullRefresh: {}"));
        write("log/2", "id,v,ts", "3,c,2024-01-01T00:00:00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void aFurtherOperationNeedsNoFullRefreshButAnotherOrderDoes() {
        write("log/1", HEADER, "I,1,1,a");
        defineLog(BY_N, "");
        refresh();

        api.put(table, logDefinition(BY_N.replace("'I'", "'I', 'R'"), "")).expect(200);
        api.put(table, logDefinition(OPERATION.replace("'I'", "'I', 'R'"), "")).problem(409, "FULL_REFRESH_REQUIRED");
    }

    @Test
    void aFullRefreshRestoresTheOrderColumn() {
        write("log/1", HEADER, "I,2,1,a");
        defineLog(BY_N, "");
        refresh();
        sql("alter table $t drop column _hw_order");
        write("log/2", HEADER, "U,1,1,older");
        assertThat(result(start(""), "FAILED").at("/error/message").asString()).contains("_hw_order");

        provenRefresh(FULL);

        assertThat(rows()).containsExactly("1=a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        operation: {field: 'op', upsert: ['U'], delete: ['U']} | input.operation.delete[0]
        operation: {upsert: ['U']}                             | input.operation.field
        operation: {field: 'op', delete: 'D'}                  | input.operation.delete
        orderBy: [{field: 'n', type: 'json'}]                  | input.orderBy[0].type
        row: 'after'                                           | input.row
        unchanged: ''                                          | input.unchanged
        pattern: ['a/{*}', 'b/*']                              | input.pattern[1]
        onRemoved: 'keep'                                      | input.onRemoved
        """)
    void aFaultyInputIsRefusedAtItsField(String input, String field) {
        assertThat(api.post(source + "/tables", logDefinition(input, "")).problem(400, "INVALID_REQUEST"))
                .contains(field);
    }

    private void edit(ObjectNode definition) {
        result(api.put(table, definition).expect(200).path("refreshId").asString(), "SUCCEEDED");
    }

    private void event(String name, String... fields) {
        write(
                "log/" + name,
                Stream.of(fields)
                        .map(each -> Api.json("{" + each + "}").toString())
                        .toArray(String[]::new));
    }

    private JsonNode explain(int id) {
        return api.get(table + "/explain?key=" + id);
    }

    private void defineLog(String input, String fields) {
        api.post(source + "/tables", logDefinition(input, fields)).expect(201);
    }

    private static ObjectNode logDefinition(String input, String fields) {
        ObjectNode definition =
                definition("input: {type: 'changes', format: 'csv', pattern: 'log/{*}'}, lastUpdated: null, columns: ["
                        + ID_AND_V + "]");
        definition.withObject("input").setAll((ObjectNode) Api.json("{" + input + "}"));
        return definition.setAll((ObjectNode) Api.json("{" + fields + "}"));
    }
}
