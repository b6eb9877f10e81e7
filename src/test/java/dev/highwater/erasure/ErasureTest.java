package dev.highwater.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ErasureTest extends ErasingTest {

    private static final String HOUR = "2024/03/10/05";
    private static final String TEXT_KEY =
            "columns: [{name: 'id', type: 'string'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]";

    @Test
    void aTableThatIsNotLoadedAndPausedKeepsTheKeyOutOfItsFirstLoad() {
        define(TRACKED);
        api.post(table + "/pause", null).expect(200);

        assertThat(effect(erase("1"))).containsOnly(0);

        assertThat(status().path("status").stringValue()).isEqualTo("NOT_STARTED");
        assertThat(stateOf(1)).isEqualTo("ERASED");
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        assertThat(api.post(source + "/preview", definition(""))
                        .expect(200)
                        .path("rows")
                        .findValuesAsString("id"))
                .containsExactly("2");
        refresh();
        assertThat(rows()).containsExactly("2=b");
        assertThat(query("select id from $t_changes")).isEmpty();
    }

    @Test
    void noGuardTripsAndNothingWarnsBecauseOfAnErasure() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");
        upserts(HOUR, "u.csv", "4,d,2024-03-10");
        define("maxDeletePercent: 1");
        refresh();

        assertThat(warnings(erase("1", "2", "3", "3"))).isEmpty();
        deletes("2024/03/10/06", "d.csv", "1,2024-03-10", "2,not a time", "99,2024-03-10");
        upserts("2024/03/10/06", "u.csv", "1,ahead,2204-01-01", "2,bad,never", "3,too,many,fields");

        assertThat(warnings(provenRefresh(""))).isEmpty();
        assertThat(warnings(provenRefresh(FULL))).isEmpty();
        assertThat(rows()).containsExactly("4=d");
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void theStatusGoesOnTellingOfTheLastRefreshThatReadTheLake() {
        load("");
        upserts(HOUR, "u.csv", "2,b,never");
        failure("BAD_ROW", "");
        JsonNode before = status();

        erase("1");

        assertThat(status().path("status").stringValue()).isEqualTo("FAILED");
        assertThat(status().path("lastSucceededAt")).isEqualTo(before.required("lastSucceededAt"));
        assertThat(status().at("/error/line").intValue()).isEqualTo(2);
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void quarantineLosesTheKeysRowsAndTheTextOfThoseThatMayBeItsOwn() {
        full("a.csv", "7,a,never", "8,b,never", "lost,7,2024-01-01", "lost,8,2024-01-01", "9,c,2024-01-01");
        define(QUARANTINE);
        refresh();

        assertThat(filesNamedBy(erase("7"))).containsExactly("t/FullData/a.csv");

        JsonNode quarantined = api.get(table + "/bad-rows");
        JsonNode file = api.get(table + "/files").at("/items/0");
        assertThat(Api.texts(quarantined.path("items"), "raw")).containsExactly("8,b,never", "", "lost,8,2024-01-01");
        refresh(FULL);
        assertThat(api.get(table + "/bad-rows")).isEqualTo(quarantined);
        assertThat(List.of("rowCount", "badRowCount"))
                .allSatisfy(count -> assertThat(api.get(table + "/files").at("/items/0/" + count))
                        .isEqualTo(file.required(count)));
    }

    @Test
    void aRememberedDeleteAndADoubtGo() throws IOException {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");
        Path old = upserts("2024/02/01/00", "u.csv", "4,d,2024-02-01");
        upserts(HOUR, "u.csv", "1,x,2024-03-10", "2,y,2024-03-10");
        deletes(HOUR, "d.csv", "3,2024-03-10");
        define("");
        refresh();
        Files.delete(old);
        upserts(HOUR, "u.csv", "5,e,2024-03-10");
        refresh();
        assertThat(status().path("keysInDoubt").intValue()).isEqualTo(2);

        assertThat(filesNamedBy(erase("1", "3"))).contains("t/IncrementalData/" + HOUR + "/Deletes/d.csv");
        assertThat(status().path("keysInDoubt").intValue()).isOne();
        erase("2");

        assertThat(warnings(status())).isEmpty();
        api.delete(table + "/erasures?all=true").expect(204);
        assertThat(stateOf(3)).isEqualTo("UNKNOWN");
    }

    @Test
    void aKeyOfEveryTypeIsKnownInAnySpelling() {
        String key =
                "'2024-01-01T01:00:00.1234567+01:00', 1.5, '2024-02-29', 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'a,{b}'";
        write(
                "t/FullData/a.csv",
                "at,n,day,guid,id,ts",
                "2024-01-01 00:00:00.123456,1.50,2024-02-29,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,\"a,{b}\",2024-01-01",
                "2024-01-01 00:00:00.123456,1.51,2024-02-29,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,\"a,{b}\",2024-02-01");
        define("""
                columns: [{name: 'at', type: 'datetime'}, {name: 'n', type: 'decimal', precision: 4, scale: 2}, {name: 'day', type: 'date'},
                          {name: 'guid', type: 'guid'}, {name: 'id', type: 'string'}, {name: 'ts', type: 'datetime'}],
                primaryKey: ['at', 'n', 'day', 'guid', 'id'], partitionBy: {column: 'ts', grain: 'month'}""");
        refresh();

        api.post(table + "/erasures", "{keys: [[%s]]}".formatted(key.replace("1.5", "1.511")))
                .problem(400, "INVALID_REQUEST");
        assertThat(effect(erase(key))).containsExactly(0, 0, 1);

        assertThat(api.get(table + "/partitions").path("items").findValuesAsString("rowCount"))
                .containsExactly("0", "1");
        refresh(FULL);
        assertThat(query("select n from $t")).containsExactly("1.51");
    }

    @Test
    void theMostKeysThatARequestTakesAllStayOut() {
        full(
                "a.csv",
                IntStream.range(0, 20_000).mapToObj(id -> id + ",v,2024-01-01").toArray(String[]::new));
        define("");
        refresh();

        JsonNode result =
                erase(IntStream.range(0, 10_000).mapToObj(half -> "" + 2 * half).toArray(String[]::new));

        assertThat(effect(result)).containsExactly(0, 0, 10_000);
        assertThat(effect(refresh(FULL))).containsOnly(0);
    }

    @Test
    void aLiftedKeyComesBackWithTheFilesThatAreReadAgain() {
        load("");
        erase("1", "2");

        api.delete(table + "/erasures?key=1").expect(204);
        api.delete(table + "/erasures?key=1").problem(404, "NOT_FOUND");
        api.delete(table + "/erasures").problem(400, "INVALID_REQUEST");
        api.delete(table + "/erasures?key=2&all=true").problem(400, "INVALID_REQUEST");

        assertThat(List.of(stateOf(1), stateOf(2))).containsExactly("UNKNOWN", "ERASED");
        refresh(FULL);
        assertThat(rows()).containsExactly("1=a", "3=c");
        assertThat(api.get(source + "/edits").at("/items/0/action").stringValue())
                .isEqualTo("liftErasure");
    }

    @Test
    void theKeyCannotBeEditedUntilTheLastErasureIsLifted() {
        load("");
        erase("1");
        ObjectNode retyped = definition(TEXT_KEY + ", fullRefresh: {}");

        for (ObjectNode edit : List.of(
                retyped,
                definition("primaryKey: ['v'], fullRefresh: {dryRun: true}"),
                definition("columns: [%s], fullRefresh: {}"
                        .formatted(COLUMNS.replace("'integer'", "'integer', sourceName: 'v'"))))) {
            api.put(table, edit).problem(409, "ERASURES_EXIST");
        }
        assertThat(effect(edit(definition("clusterBy: ['v'], fullRefresh: {dryRun: true}"))))
                .containsOnly(0);

        api.delete(table + "/erasures?key=1").expect(204);
        edit(retyped);
        assertThat(rows()).hasSize(3);
    }

    @Test
    void anErasureFailsIfTheKeyIsEditedWhileItWaits() throws SQLException {
        load("");
        String erasure;
        String edit;
        try (OpenTransaction reader = hold("lock table $t")) {
            edit = api.put(table, definition("primaryKey: ['id', 'ts'], fullRefresh: {allow: ['MASS_DELETE']}"))
                    .json()
                    .path("refreshId")
                    .stringValue();
            reader.awaitWaiter();
            erasure = startErasing("1");
        }

        result(edit, "SUCCEEDED");
        assertThat(result(erasure, "FAILED").at("/error/message").stringValue()).contains("key was edited");
        assertThat(sealedKeys()).isEmpty();
    }

    @Test
    void anEditOfTheKeyFailsIfAnErasureComesWhileItWaits() throws SQLException {
        load("");
        String edit;
        try (OpenTransaction beginnings = hold("lock table highwater.skipped_file")) {
            startErasing("1");
            beginnings.awaitWaiter();
            edit = api.put(table, definition("primaryKey: ['id', 'ts'], fullRefresh: {}"))
                    .json()
                    .path("refreshId")
                    .stringValue();
        }

        assertThat(result(edit, "FAILED").at("/error/code").stringValue()).isEqualTo("ERASURES_EXIST");
        assertThat(rows()).containsExactly("2=b", "3=c");
    }

    @Test
    void erasuresOutliveTheDefinitionAndItsRows() {
        load("");
        erase("1");
        api.delete(table + "?dropData=true").expect(204);

        api.post(source + "/tables", definition(TEXT_KEY)).problem(409, "ERASURES_EXIST");
        define("");
        refresh();
        assertThat(rows()).containsExactly("2=b", "3=c");

        api.delete(table + "?dropData=true").expect(204);
        api.delete(table + "/erasures?all=true").expect(204);
        define(TEXT_KEY);
        refresh();
        assertThat(rows()).hasSize(3);
    }

    @Test
    void underAnotherSecretEveryRefreshFailsUntilAllErasuresAreLifted() {
        load("");
        erase("1");
        sql("update highwater.erasure_list set secret_check = sha256(secret_check) where schema_name = '%s'"
                .formatted(schema));

        for (String request : List.of("", FULL, "mode: 'verify'")) {
            assertThat(failure("WRONG_HASH_KEY", request).path("message").stringValue())
                    .contains("HIGHWATER_HASH_KEY");
        }
        api.post(table + "/erasures", "{keys: [[2]]}").problem(409, "WRONG_HASH_KEY");
        assertThat(rows()).containsExactly("2=b", "3=c");

        api.delete(table + "/erasures?all=true").expect(204);
        erase("1");
        refresh(FULL);
        assertThat(rows()).containsExactly("2=b", "3=c");
    }

    @Test
    void onlyAnAdminCancelsAnErasureWhoseKeysAreSealedWhileItWaits() throws SQLException {
        String key = "waiting-" + schema;
        full("a.csv", "other,a,2024-01-01");
        define(TEXT_KEY);
        refresh();
        Api operator = api.withToken("name: 'operator', scopes: ['refresh', 'status', 'data']");
        String running;
        try (OpenTransaction commits = holdCommits()) {
            running = startErasing("'%s'".formatted(key));
            commits.awaitWaiter();
            String waiting = startErasing("'other'");

            assertThat(sealedKeys()).hasSize(2);
            assertThat(placesOf(key)).isEmpty();
            assertThat(api.get("/refreshes/" + running).toString())
                    .contains("\"mode\":\"erase\"")
                    .doesNotContain(key);
            operator.post("/refreshes/" + waiting + "/cancel", null).problem(403, "FORBIDDEN");
            api.post("/refreshes/" + waiting + "/cancel", null).expect(202);
            assertThat(sealedKeys()).hasSize(1);
        }

        result(running, "SUCCEEDED");
        assertThat(sealedKeys()).isEmpty();
        assertThat(rows()).containsExactly("other=a");
    }

    @Test
    void aWaitingRecomputeIsCanceledOnlyIfItNamesTheKey() throws SQLException {
        load("");
        String naming;
        String other;
        try (OpenTransaction commits = holdCommits()) {
            startErasing("1");
            commits.awaitWaiter();
            naming = start(recompute("column: 'id', op: 'in', value: [1, 2]"));
            other = start(recompute("column: 'id', op: 'eq', value: 2"));
        }

        result(other, "SUCCEEDED");
        result(naming, "CANCELED");
        assertThat(api.get("/refreshes/" + naming).at("/scope/where/0").has("value"))
                .isFalse();
    }

    @Test
    void aTriggerThatKeepsTheRowFailsTheErasureWhole() {
        load("");
        sql("create function %s.keep() returns trigger language plpgsql as 'begin return null; end'".formatted(schema));
        sql("create trigger keep before delete on $t for each row execute function %s.keep()".formatted(schema));

        assertThat(result(startErasing("1"), "FAILED").at("/error/code").stringValue())
                .isEqualTo("TARGET_CHANGED");

        assertThat(stateOf(1)).isEqualTo("PRESENT");
    }

    @Test
    void aForeignKeyThatStopsAnErasureIsNamedAndTheKeyIsNot() {
        String key = "referred-" + schema;
        full("a.csv", key + ",a,2024-01-01");
        define(TEXT_KEY);
        refresh();
        sql("create table %s.notes (id text constraint about references $t)".formatted(schema));
        sql("insert into %s.notes select id from $t".formatted(schema));

        JsonNode error = result(startErasing("'%s'".formatted(key)), "FAILED").path("error");

        assertThat(error.path("code").stringValue()).isEqualTo("CONSTRAINT_VIOLATED");
        assertThat(error.path("message").stringValue()).contains("about on notes");
        assertThat(placesOf(key)).containsExactlyInAnyOrder("t", "notes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                      | keys
            {keys: []}              | keys
            {keys: [1]}             | keys[0]
            {keys: [[1], [1, 2]]}   | keys[1]
            {keys: [['private']]}   | keys[0]
            {keys: [[null]]}        | keys[0][0]
            {keys: [[{a: 1}]]}      | keys[0][0]
            """)
    void aFaultyRequestIsRefusedAtItsField(String body, String field) {
        define("");

        Api.Answer refusal = api.post(table + "/erasures", body);

        assertThat(refusal.problem(400, "INVALID_REQUEST")).contains(field);
        assertThat(refusal.body()).doesNotContain("private");
    }

    @Test
    void tooManyKeysATableWithoutAKeyAndTheRouteOfRefreshesAreRefused() {
        define("");
        api.post(table + "/erasures", "{keys: %s}".formatted(Collections.nCopies(10_001, "[1]")))
                .problem(400, "LIMIT_EXCEEDED");
        assertThat(api.post(source + "/refreshes", "{mode: 'erase', tables: ['t']}")
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("mode");

        api.put(
                        table,
                        definition(
                                "input: {type: 'fileset', pattern: '{*}', format: 'csv'}, primaryKey: null, lastUpdated: null"))
                .expect(200);
        assertThat(api.post(table + "/erasures", "{keys: [[1]]}").problem(400, "INVALID_REQUEST"))
                .containsExactly("keys");
    }

    private void load(String fields) {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");
        define(fields);
        refresh();
    }

    private JsonNode edit(ObjectNode definition) {
        return result(api.put(table, definition).json().path("refreshId").stringValue(), "SUCCEEDED");
    }

    private List<String> sealedKeys() {
        return query("select sealed_keys from highwater.job where sealed_keys is not null");
    }
}
