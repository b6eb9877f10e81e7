package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditTableTest extends FormsTest {

    private static final String EVERYTHING = """
            input: {type: 'hourly', root: 't', fullFormat: 'csv', upsertsFormat: 'csv', deletesFormat: 'csv', fullFolder: 'FullData'},
            csv: {delimiter: '#', header: true, quote: '"', nullValues: ['NA'], skipRows: 0},
            columns: [{name: 'id', type: 'integer', optional: false},
                      {name: 'v', type: 'string', sourceName: ' two\\nlines ', transforms: ['trim'], default: '', storeAs: 'VARCHAR(9)'},
                      {name: 'ts', type: 'datetime', sourceName: 'ts'},
                      {name: 'price', type: 'decimal', precision: 9, scale: 2, default: 1.50},
                      {name: 'file', type: 'string', fromPath: 'relativePath'}],
            primaryKey: ['v', 'id'], timeZone: 'UTC', filter: [{column: 'id', op: 'in', value: [1, 2]}],
            checks: [{name: 'set', column: 'v', op: 'ne', value: '', severity: 'error'}, {name: 'paid', column: 'price', op: 'gt', value: 0.50}],
            onBadRow: 'quarantine', maxBadPercent: 2.50, onNewColumn: 'ignore', staleAfter: 'PT90M', maxDeletePercent: 12.50,
            partitionBy: {column: 'ts', grain: 'day'}, clusterBy: ['id'], distributeBy: {column: 'id', buckets: 2}""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                EVERYTHING,
                "input: {type: 'fileset', pattern: 't/{day}/{*}.parquet', format: 'parquet'}, primaryKey: [], lastUpdated: null",
                "input: {type: 'delta', root: 't'}, lastUpdated: null"
            })
    void anUntouchedFormChangesNothing(String fields) {
        define(fields);

        assertThat(editor().press("save").text()).contains("Nothing had changed");
        assertThat(api.get(table)).isEqualTo(definition(fields));
    }

    @ParameterizedTest
    @EnumSource(InputType.class)
    void everyKindOfInputHasItsFieldsAndSaysWhatAFullRefreshKeeps(InputType type) throws IOException {
        TestInput files = TestInput.of(type, lake, "t");
        files.put("first", "1=a");
        define(files.fields());
        refresh();

        Tab tab = editor().type("fullRefresh", "true");

        api.get(table).path("input").forEachEntry((field, value) -> {
            if (value.isString()) {
                assertThat(tab.value("input." + field)).as(field).isEqualTo(value.stringValue());
            }
        });
        assertThat(tab.text()).containsPattern("Kept\\s+(Everything in t/FullData|The rows of)");
    }

    @Test
    void theLimitOnLostRowsIsSetAndTakenAway() {
        define("");

        editor().type("maxDeletePercent", "20").press("save");
        assertThat(api.get(table)).isEqualTo(definition("maxDeletePercent: 20"));

        editor().type("maxDeletePercent", "").press("save");
        assertThat(api.get(table)).isEqualTo(definition(""));
    }

    @Test
    void aFeedThatIsTurnedOffKeepsItsRetention() {
        define("");

        Tab tab = editor().type("changeFeed.enabled", "true", "changeFeed.retention", "long", "loadedAt", "v")
                .press("save");
        assertThat(tab.noteAt("changeFeed.retention")).contains("is not an ISO 8601 duration");
        assertThat(tab.noteAt("loadedAt")).contains("is the name of a declared column");
        tab.type("changeFeed.retention", "P7D", "loadedAt", "loaded_at").press("save");
        assertThat(tab.open("/console" + table).text())
                .contains("Change feed %s.t_changes for 7 days".formatted(schema), "Loaded-at column loaded_at")
                .doesNotContain("t_history");

        editor().type("changeFeed.enabled", "false", "loadedAt", "").press("save");
        assertThat(api.get(table)).isEqualTo(definition("changeFeed: {enabled: false, retention: 'P7D'}"));
    }

    @Test
    void aHistoryAndItsTimeFieldNeedAFullRefresh() {
        String log = "input: {type: 'changes', pattern: 't/{*}.csv', format: 'csv'}";
        define(log);
        write("t/a.csv", "id,v,ts,at", "1,a,2024-03-01,1709251200");
        refresh();

        Tab tab = editor().type("history.enabled", "true");
        assertThat(tab.text()).contains("Changing whether a history is kept changes what");
        tab.type("fullRefresh", "true").press("save").awaitEnd();

        tab = editor().type("history.timeField.field", "at", "history.timeField.datePattern", "epochSeconds");
        assertThat(tab.text()).contains("Changing the time field of the history changes what");
        assertThat(tab.json())
                .isEqualTo(definition(
                        log + ", history: {enabled: true, timeField: {field: 'at', datePattern: 'epochSeconds'}}"));
    }

    @Test
    void aHistoryWithoutAKeyIsFaultedAtItsCheckbox() {
        define("input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv'}, primaryKey: [], lastUpdated: null");

        assertThat(editor().type("history.enabled", "true").press("save").text())
                .contains("“Keep a history” needs a “Primary key”");
    }

    @Test
    void aRenamedColumnIsFollowedByTheFieldsThatAreNotShown() {
        define(EVERYTHING);

        editor().type("columns[0].name", "nr", "columns[2].name", "at", "columns[3].type", "double")
                .press("save");

        assertThat(api.get(table))
                .isEqualTo(definition(EVERYTHING
                                .replace("'id'", "'nr'")
                                .replace("optional: false", "optional: false, sourceName: 'id'")
                                .replace("{name: 'ts'", "{name: 'at'")
                                .replace("column: 'ts'", "column: 'at'")
                                .replace("'decimal', precision: 9, scale: 2", "'double'")
                        + ", lastUpdated: 'at'"));
    }

    @Test
    void rulesAndAnOptionalColumnAreSavedWithoutARefresh() {
        load();

        Tab tab = editor().type("staleAfter", "soon").press("save");
        assertThat(tab.noteAt("staleAfter")).contains("is not an ISO 8601 duration");
        tab.type("staleAfter", "P2D", "onBadRow", "quarantine", "maxBadPercent", "2.5", "onNewColumn", "add");
        tab.type("columns[3].name", "extra", "columns[3].optional", "true");
        assertThat(tab.text()).contains("All the table's rows (3)", "They hold null in extra");
        tab.press("save");

        assertThat(api.get(table))
                .isEqualTo(definition(
                        "staleAfter: 'P2D', onBadRow: 'quarantine', maxBadPercent: 2.5, onNewColumn: 'add', columns: [%s, {name: 'extra', type: 'string', optional: true}]"
                                .formatted(COLUMNS)));
        assertThat(api.all(source + "/refreshes", 10)).hasSize(1);
    }

    @Test
    void anAddedColumnKeepsItsRowWhenAnEarlierOneIsEmptied() {
        define("");
        Tab tab = editor().type("columns[3].name", "first", "columns[4].name", "second", "columns[3].name", "");

        assertThat(tab.value("columns[4].name")).isEqualTo("second");
        assertThat(tab.value("columns[5].name")).isEmpty();
        assertThat(tab.text()).contains("\"second\"").doesNotContain("\"first\"");
        assertThat(tab.type("columns[4].name", "").reload().value("columns[4].name"))
                .isNull();
    }

    @Test
    void aChoiceThatTheFormDoesNotOfferIsRefusedAndChangesNothing() {
        define("");
        Tab tab = editor();

        assertThat(tab.post(tab.address(), "staleAfter", "P2D", "onBadRow", "shrug")
                        .expect(400)
                        .text())
                .contains("“When a row is bad” is none of the choices");
        assertThat(tab.reload().value("staleAfter")).isEmpty();
    }

    @Test
    void aRefusedSaveDoesNotLeadAwayFromTheFaultyField() {
        define("");
        Tab tab = editor().type("timeZone", "Mars");

        assertThat(tab.post(tab.address(), "go", "save").redirect()).isEqualTo(tab.address());
        assertThat(tab.reload().noteAt("timeZone")).contains("is not a time zone");
    }

    @Test
    void anEditThatChangesTheRowsAsksForAFullRefreshAndCanBeTriedFirst() {
        load();
        Tab tab = editor().type("partitionBy.column", "ts", "partitionBy.grain", "month");
        assertThat(tab.text()).contains("Changing the partitions changes what the present rows mean");
        assertThat(tab.press("save").text()).contains("Nothing was saved");

        tab.type("fullRefresh", "true", "fullRefresh.processIncrementalFrom", "2031-01-01");
        assertThat(tab.text())
                .contains("The incremental files before 2024-03-10 08:00 UTC", "counts as the present hour");
        assertThat(tab.press("dry").awaitEnd().text()).contains("Would insert 0 Would update 0 Would delete 1");
        assertThat(api.get(table)).isEqualTo(definition(""));
        assertThat(tab.type("fullRefresh.processIncrementalFrom", "").text())
                .contains("has changed since")
                .doesNotContain("Would insert");

        assertThat(tab.press("save").awaitEnd().address()).isEqualTo("/console" + table);
        assertThat(api.get(table)).isEqualTo(definition("partitionBy: {column: 'ts', grain: 'month'}"));
        assertThat(rows()).hasSize(3);
    }

    @Test
    void saysThatRowsOfFilesWhichAreGoneAlreadyWillBeDeleted() throws IOException {
        define("input: {type: 'fileset', pattern: '{*}.csv', format: 'csv'}");
        write("a.csv", "id,v,ts", "1,one," + TS);
        write("b.csv", "id,v,ts", "2,two," + TS);
        refresh();
        Files.delete(lake.resolve("b.csv"));
        refresh();
        Tab tab = editor();
        assertThat(tab.text()).doesNotContain("The next refresh deletes");

        assertThat(tab.type("input.onRemoved", "delete").text()).contains("The next refresh deletes");
        tab.press("save");
        refresh();
        assertThat(rows()).containsExactly("1=one");
    }

    @Test
    void aGuardIsLiftedOnlyForTheRequestThatItHasStopped() throws IOException {
        Files.delete(load());
        Tab tab = editor().type("columns[1].name", "label", "fullRefresh", "true");
        assertThat(tab.text()).contains("Columns that come: label", "Columns that go: v");

        tab.open(tab.post(tab.address(), "allow.HISTORY_MISSING", "true", "go", "save")
                        .redirect())
                .awaitEnd();
        assertThat(tab.text())
                .contains("A guard stopped the full refresh", "have left the lake")
                .doesNotContain("\"allow\"");
        assertThat(tab.value("allow.HISTORY_MISSING")).isEqualTo("false");
        assertThat(tab.value("columns[1].name")).isEqualTo("label");

        tab.type("allow.HISTORY_MISSING", "true", "columns[1].name", "title")
                .press("save")
                .awaitEnd();
        assertThat(tab.text()).contains("A guard stopped the full refresh");
        assertThat(rows()).hasSize(3);

        Tab later =
                open(table + "/edit?refresh=" + status().path("lastRefreshId").stringValue());
        later.type("allow.HISTORY_MISSING", "true").press("save").awaitEnd();
        assertThat(query("select title from $t order by id")).containsExactly("one", "two");
    }

    @Test
    void aGuardThatStoppedARefreshFromTheApiLeadsToItsConfirmation() throws IOException {
        Files.delete(load());
        String id = start("mode: 'full', tables: ['t']");
        result(id, "FAILED");
        String review = table + "/edit?refresh=" + id;

        assertThat(open(table).text()).contains("have left the lake").doesNotContain("To go ahead");
        assertThat(open("/refreshes/" + id).html()).contains(review + "\">Review the guard");
        open(review).type("allow.HISTORY_MISSING", "true").press("save").awaitEnd();
        assertThat(rows()).containsExactly("1=one", "2=two");
    }

    @Test
    void theWayBackFromADryRunKeepsItsGuardLifted() throws IOException {
        Files.delete(load());
        String dry = api.put(table, definition("fullRefresh: {dryRun: true, allow: ['HISTORY_MISSING']}"))
                .expect(200)
                .path("refreshId")
                .stringValue();
        result(dry, "SUCCEEDED");

        Tab back = open(table + "/edit?refresh=" + dry);
        assertThat(back.value("allow.HISTORY_MISSING")).isEqualTo("true");
        back.press("save").awaitEnd();

        assertThat(rows()).containsExactly("1=one", "2=two");
    }

    @Test
    void aSecondClickStartsNoSecondRefresh() throws SQLException {
        load();
        Tab tab = editor().type("fullRefresh", "true");
        try (OpenTransaction held = hold("lock table $t")) {
            assertThat(tab.press("save").press("save").text()).contains("It goes on if you leave this page");
        }
        tab.awaitEnd();

        assertThat(Api.texts(api.get(source + "/refreshes").path("items"), "mode"))
                .containsExactly("full", "incremental");
    }

    @Test
    void ofTwoTabsTheLaterOneIsToldAndKeepsBothEdits() {
        define("");
        Tab first = editor().type("staleAfter", "P2D");
        Tab second = editor().type("onNewColumn", "fail");
        first.press("save");

        assertThat(second.press("save").text()).contains("someone has changed the stale warning");
        assertThat(api.get(table)).isEqualTo(definition("staleAfter: 'P2D'"));
        second.press("save");
        assertThat(api.get(table)).isEqualTo(definition("staleAfter: 'P2D', onNewColumn: 'fail'"));
    }

    @Test
    void thePreviewShowsWhatAnEditWouldBreak() {
        load();

        assertThat(editor().type("columns[1].type", "integer").preview().text())
                .contains("3 bad rows", "t/FullData/a.csv , line 2, column v");
        assertThat(editor().type("input.root", "elsewhere").preview().text()).contains("cannot be read", "elsewhere");
    }

    @Test
    void aCutoffWithAShortYearIsRefused() {
        load();
        Tab tab = editor().type("fullRefresh", "true", "fullRefresh.processIncrementalFrom", "0026-03-09");

        assertThat(tab.press("save").noteAt("fullRefresh.processIncrementalFrom"))
                .contains("is in the year 0026");
        assertThat(api.all(source + "/refreshes", 10)).hasSize(1);
    }

    @Test
    void aKeyTakesTheOrderOfTheColumnsUntilItIsGivenAnother() {
        define("primaryKey: ['v']");

        editor().type("columns[0].key", "true").press("save");
        assertThat(api.get(table)).isEqualTo(definition("primaryKey: ['id', 'v']"));

        editor().type("keyOrder", "1,0").press("save");
        assertThat(api.get(table)).isEqualTo(definition("primaryKey: ['v', 'id']"));

        Tab tab = editor().type("columns[1].key", "false", "columns[1].key", "true");
        assertThat(tab.text()).contains("Order of the key v ↑ ↓ id ↑ ↓");
        assertThat(tab.press("save").text()).contains("Nothing had changed");
    }

    @Test
    void aColumnThatIsNotLoadedDoesNotLeaveTheKeyUnasked() {
        define("primaryKey: ['v', 'id']");

        Tab tab = editor().type("columns[1].load", "false").press("save");
        assertThat(tab.noteAt("column-1")).contains("A column of the key must be loaded");
        assertThat(tab.type("columns[1].read", "true").press("save").text()).contains("The primary key names v");
        assertThat(api.get(table)).isEqualTo(definition("primaryKey: ['v', 'id']"));

        tab.type("columns[1].key", "false").press("save");
        assertThat(api.get(table).path("primaryKey")).isEqualTo(Api.json("['id']"));
    }

    @Test
    void fieldsWithoutAHeaderKeepTheirPlacesBesideParquet() {
        define("input: {type: 'hourly', root: 't', format: 'csv', fullFormat: 'parquet', upsertsHeader: false}");
        write("t/FullData/_SUCCESS", "");
        write("t/IncrementalData/2024/03/09/05/Upserts/u.csv", TS + ",secret,1");
        Tab tab = editor();
        assertThat(tab.text()).contains("files without a header id ↑ ↓ v ↑ ↓ ts ↑ ↓");

        tab.type("columnOrder", "2,1,0", "columns[1].load", "false", "columns[0].name", "nr");
        assertThat(tab.reload().text()).contains("files without a header ts ↑ ↓ v not loaded ↑ ↓ nr ↑ ↓");
        tab.press("save");

        assertThat(api.get(table).path("columns")).isEqualTo(Api.json("""
                [{name: 'ts', type: 'datetime'}, {name: 'v', type: 'string', stored: false},
                 {name: 'nr', type: 'integer', sourceName: 'id'}]"""));
        refresh();
        assertThat(query("select nr from $t")).containsExactly("1");
        assertThat(editor().type("columns[1].read", "false").text()).contains("fields are read in order");
    }

    @Test
    void faultsOfFilesAndFieldsAreToldInTheWordsOfTheForm() {
        write("t/FullData/a.csv", "id,v,ts", "1,set csv.header,1.3.2024");
        define("filter: [{column: 'v', op: 'eq', value: 'x'}]");

        assertThat(editor().preview().text())
                .contains("set the column's “Date pattern”")
                .doesNotContain("datePattern");
        assertThat(editor().type("columns[1].type", "integer").noteAt("filter[0].value"))
                .contains("Value", "integer");
        failure("BAD_FILE", "");
        assertThat(open(table).text()).contains("“Date pattern”").doesNotContain("datePattern");
    }

    private Tab editor() {
        return open(table + "/edit");
    }

    /** Gives the file of the third row. */
    private Path load() {
        full("a.csv", "1,one," + TS, "2,two," + TS);
        Path hourly = upserts("2024/03/09/05", "u.csv", "3,three," + TS);
        define("");
        refresh();
        return hourly;
    }
}
