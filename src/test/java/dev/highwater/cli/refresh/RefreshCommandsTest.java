package dev.highwater.cli.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.cli.CommandTest;
import dev.highwater.cli.Ran;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RefreshCommandsTest extends CommandTest {

    private static final String TS = ",2024-03-01T00:00:00Z";

    @Test
    void aRefreshPrintsItsIdOrWaitsForItsCounts() {
        define(
                "onBadRow: 'quarantine', maxBadPercent: 100, checks: [{name: 'no_b', severity: 'warn', column: 'v', op: 'ne', value: 'b'}]");
        full("a.csv", "1,a" + TS, "2,b" + TS, "x,c" + TS);
        upserts("2024/03/10/08", "open.csv", "3,c" + TS);

        assertThat(run("refresh", "--dry-run").expect(0).out()).isEqualTo(schema + """
                .t (dry run): 2 inserted, 0 updated, 0 deleted, 1 file read, 1 waiting, 1 bad row quarantined
                  1 row failed the check no_b
                This was a dry run, and nothing was changed.
                """);
        assertThat(status().path("rowCount").intValue()).isZero();

        assertThat(effect(result(run("refresh").expect(0).out().strip(), "SUCCEEDED")))
                .containsExactly(2, 0, 0);

        upserts("2024/03/10/07", "b.csv", "1,z,2024-03-10T07:00:00Z");
        Ran waited = run("refresh", "--wait", "--json").expect(0);
        JsonNode printed = Api.json(waited.out());
        assertThat(printed).isEqualTo(api.get("/refreshes/" + printed.path("id").asString()));
        assertThat(waited.err()).contains(printed.path("id").asString());
        assertThat(rows()).containsExactly("1=z", "2=b");
    }

    @Test
    void oneFailedTableFailsTheCommandAndNamesItsLine() {
        load("");
        define("name: 'u', input: {type: 'hourly', root: 'u', format: 'csv'}");
        write("u/FullData/a.csv", "id,v,ts", "\u001b[2J,a" + TS);

        assertThat(run("refresh", "--wait").expect(1).out())
                .startsWith(schema + ".t: 0 inserted, 0 updated, 0 deleted, 0 files read\n")
                .contains(".u: failed\n  error BAD_ROW: u/FullData/a.csv, line 2, column id: ")
                .doesNotContain("\u001b")
                .endsWith("1 of 2 tables succeeded.\n");
        run("refresh", "t", "--wait").expect(0);
    }

    @Test
    void aCutoffAndAScopeReachTheService() {
        load("partitionBy: {column: 'ts', grain: 'day'}");
        sql("update $t set v = 'by hand'");

        run(
                        "refresh",
                        "t",
                        "--wait",
                        "--mode",
                        "recompute",
                        "--from",
                        "2024-03-01",
                        "--to",
                        "2024-03-02",
                        "--where",
                        "id in (1, 2)",
                        "--where",
                        "id != 1")
                .expect(0);
        assertThat(rows()).containsExactly("1=by hand", "2=b", "3=by hand");

        upserts("2024/03/10/06", "b.csv", "4,d" + TS);
        assertThat(run("refresh", "t", "--wait", "--mode", "full", "--cutoff", "2024-03-10T07:00")
                        .expect(0)
                        .out())
                .contains("0 inserted, 2 updated, 0 deleted, 1 file read, 1 before the cutoff");
    }

    @Test
    void aGuardSaysWhichOptionLiftsIt() {
        load("");
        write("t/FullData/a.csv", "id,v,ts");

        assertThat(run("refresh", "t", "--mode", "full", "--wait").expect(1).out())
                .contains("To go ahead regardless, run it with --allow EMPTY_SOURCE");
        run("refresh", "t", "--mode", "full", "--wait", "--allow", "EMPTY_SOURCE,mass_delete")
                .expect(0);
        assertThat(rows()).isEmpty();
    }

    @Test
    void aFailedTakeoverSaysHowToRepeatIt() {
        load("");
        api.delete(table);
        full("a.csv", "x,a" + TS);
        result(
                api.put(table, definition("fullRefresh: {allow: ['TARGET_EXISTS']}"))
                        .expect(201)
                        .path("refreshId")
                        .asString(),
                "FAILED");
        full("a.csv", "1,a" + TS, "2,z" + TS, "3,c" + TS);

        assertThat(run("refresh", "--wait").expect(1).out())
                .contains("refresh it with --mode full --allow TARGET_EXISTS");
        run("refresh", "t", "--wait", "--mode", "full", "--allow", "TARGET_EXISTS")
                .expect(0);
        assertThat(rows()).containsExactly("1=a", "2=z", "3=c");
    }

    @Test
    void refusalsSpeakOfOptions() {
        define("");

        assertThat(run("refresh", "t", "nope", "--cutoff", "2024-03-01", "--where", "id = 1")
                        .expect(1)
                        .err())
                .isEqualTo("""
                        INVALID_REQUEST: "nope" is not a table of the source
                        INVALID_REQUEST: --cutoff is for --mode full
                        INVALID_REQUEST: a scope (--from, --to or --where) is for --mode recompute
                        """);
        assertThat(run("refresh", "--mode", "full").expect(1).err())
                .isEqualTo("INVALID_REQUEST: the list of tables is required for --mode full\n");
        assertThat(run(
                                "refresh",
                                "t",
                                "--mode",
                                "recompute",
                                "--from",
                                "2024-03-02",
                                "--to",
                                "2024-03-01",
                                "--where",
                                "v is null",
                                "--where",
                                "w=1")
                        .expect(1)
                        .err())
                .isEqualTo("""
                        INVALID_REQUEST: --to must be later than --from
                        INVALID_REQUEST: --from needs a partition column, and t has no partitionBy; use --where
                        INVALID_REQUEST: the column in --where "w=1" is not a column of the table
                        """);
        Stream.of(
                        "--mode=erase",
                        "--allow=ALL",
                        "--timeout=soon",
                        "--idempotency-key= ",
                        "--idempotency-key=a\nb",
                        "--where=id")
                .forEach(option ->
                        assertThat(run("refresh", option).expect(2).err()).contains(option.split("=", -1)[0]));
        assertThat(api.get(source + "/refreshes").path("items")).isEmpty();
    }

    @Test
    void aRetryWithTheSameKeyStartsAnewOnlyAfterAFailure() {
        define("");
        full("a.csv", "x,a" + TS);
        String[] command = {"--idempotency-key", "nightly", "--wait", "--json"};
        assertThat(run("refresh", command).expect(1).out())
                .isNotEqualTo(run("refresh", command).expect(1).out());

        full("a.csv", "1,a" + TS);
        String succeeded = run("refresh", command).expect(0).out();
        Ran again = run("refresh", command).expect(0);

        assertThat(rows()).containsExactly("1=a");
        assertThat(again.out()).isEqualTo(succeeded);
        assertThat(again.err()).contains("has already ended");
        assertThat(run("refresh", "t", "--idempotency-key", "nightly").expect(1).err())
                .startsWith("IDEMPOTENCY_KEY_REUSED: This --idempotency-key started");
    }

    @Test
    void aRetryDoesNotUndoACancel() throws Exception {
        load("");
        upserts("2024/03/10/07", "b.csv", "4,d" + TS);
        try (OpenTransaction held = holdCommits()) {
            start("");
            String id = run("refresh", "--idempotency-key", "k").expect(0).out().strip();
            assertThat(Api.json(run("refresh", "--idempotency-key", "k", "--json")
                                    .expect(0)
                                    .out())
                            .path("id")
                            .asString())
                    .isEqualTo(id);
            api.post("/refreshes/" + id + "/cancel", "{}").expect(202);

            assertThat(run("refresh", "--idempotency-key", "k", "--timeout", "1m")
                            .expect(1)
                            .out())
                    .isEqualTo(schema + ".t: canceled\n");
        }
    }

    @Test
    void aVerifyFailsOnFaultsAndShowsKeysToThoseWhoMaySeeThem() {
        load("");
        assertThat(run("verify").expect(0).out()).isEqualTo("""
                TABLE  RESULT   MISSING  EXTRA  DIFFERENT  UNJUDGED
                t      matches        0      0          0         0
                """);
        sql("delete from $t where id = 1");
        sql("update $t set v = 'by hand'");

        assertThat(run("verify", "t").expect(1).out())
                .contains("t      differs        1      0          2         0\n", "t: faulty keys include 1; 2; 3\n");
        assertThat(run("verify", "--json").expect(1).out()).contains("\"sampleKeys\"");
        assertThat(run("refresh", "--mode", "verify").expect(1).out()).contains("1 missing, 0 extra, 2 different");
        run("status", "--check").expect(1);

        useToken("'refresh', 'status'");
        assertThat(run("verify").expect(1).out()).contains("scope data").doesNotContain("1; 2");
    }

    @Test
    void aVerifySaysWhatItCouldNotJudge() throws Exception {
        load("");
        Path change = upserts("2024/03/10/07", "b.csv", "4,d" + TS);
        assertThat(run("verify").expect(0).out()).contains("matches in part", "t: warning FILES_PENDING: ");

        refresh();
        Files.delete(change);
        assertThat(run("verify").expect(0).out()).contains("matches in part        0      0          0         1\n");

        define("name: 'u'");
        assertThat(run("verify", "u").expect(1).out()).contains("u      failed        -", "u: error NOT_LOADED: ");
    }

    @Test
    void theStatusListsTablesAndFailsOnlyWhenAskedToCheck() throws Exception {
        define("staleAfter: 'PT3H'");
        Files.setLastModifiedTime(full("a.csv", "1,a" + TS, "2,b" + TS, "3,c" + TS), FileTime.from(clock.instant()));
        refresh();
        define("name: 'unloaded'");
        api.post(source + "/tables/unloaded/pause", "{}");
        assertThat(run("status", "--check").expect(0).out()).isEqualTo("""
                Source %s: 2 tables, no refresh scheduled
                TABLE     STATUS               ROWS  LAST SUCCESS       LAST NEW FILE
                t         succeeded               3  2024-03-10 08:15Z  2024-03-10 08:15Z
                unloaded  not started, paused     0  -                  -
                """.formatted(schema));

        upserts("2024/03/10/07", "b.csv", "x,d" + TS);
        failure("BAD_ROW", "tables: ['t']");
        assertThat(run("status").expect(0).out()).contains("\n\nt: error BAD_ROW: t/IncrementalData/");
        assertThat(run("status", "--check").expect(1).err()).isEqualTo("Failed or stale: " + schema + ".t\n");

        upserts("2024/03/10/07", "b.csv", "4,d" + TS);
        refresh("tables: ['t']");
        run("status", "--check").expect(0);
        clock.set("2024-03-10T12:00:00Z");
        assertThat(run("status", "--check").expect(1).out()).contains("succeeded, stale", "t: warning SOURCE_STALE: ");
    }

    @Test
    void eachCommandSaysWhichScopeItLacks() {
        load("");
        useToken("'admin'");
        JsonNode all = Api.json(highwater("status", "--json").expect(0).out());
        assertThat(Api.texts(all, "source")).containsExactly(schema);
        assertThat(all.path(0).path("tables").path(0)).isEqualTo(status());

        useToken("'status'");
        run("status").expect(0);
        assertThat(highwater("status").expect(1).err()).contains("name them: highwater status SOURCE");
        assertThat(run("refresh").expect(1).err()).contains("scope refresh");

        useToken("'refresh'");
        assertThat(run("refresh", "--wait").expect(1).err()).contains("scope status", "Stopped waiting for refresh ");
    }

    private void load(String fields) {
        define(fields);
        full("a.csv", "1,a" + TS, "2,b" + TS, "3,c" + TS);
        refresh();
    }

    private void useToken(String scopes) {
        environment.put(
                "HIGHWATER_TOKEN",
                api.withToken("name: 'cli', scopes: [%s], sources: ['%s']".formatted(scopes, schema))
                        .token());
    }

    /** Runs a command on the test's source. */
    private Ran run(String command, String... rest) {
        return highwater(
                Stream.concat(Stream.of(command, schema), Stream.of(rest)).toArray(String[]::new));
    }
}
