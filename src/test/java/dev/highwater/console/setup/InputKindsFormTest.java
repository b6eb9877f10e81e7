package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The form of a table, for the kinds of input beside hourly folders. */
class InputKindsFormTest extends FormsTest {

    private static final String FILE_SET =
            "input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv', onRemoved: 'delete', settle: 'PT1M'}";
    private static final String CHANGE_LOG = """
            input: {type: 'changes', pattern: ['t/{*}.json'], format: 'parquet', row: 'after', deletedRow: '',
                    operation: {field: 'op', upsert: [0, true, null, 'null', ' ', 'a,b'], delete: [2]},
                    orderBy: [{field: '/source/file', type: 'string'}, {field: '/source/pos', type: 'integer'}]}""";

    @Test
    void aFileSetBecomesAChangeLogOrSnapshotsAndComesBack() {
        define(FILE_SET);
        Tab tab = editor().type("input.type", "changes", "input.operation.field", "Op");
        tab.type("input.operation.upsert", "I, U", "input.morePatterns[0].text", "u/{*}.csv");
        tab.type("input.orderBy[0].field", "seq", "input.orderBy[0].type", "integer");
        assertThat(tab.value("input.onRemoved")).isNull();
        assertThat(inputOf(tab)).isEqualTo(Api.json("""
                {type: 'changes', pattern: ['t/{*}.csv', 'u/{*}.csv'], format: 'csv', settle: 'PT1M',
                 operation: {field: 'Op', upsert: ['I', 'U']}, orderBy: [{field: 'seq', type: 'integer'}]}"""));

        tab.type("input.type", "snapshots");
        assertThat(inputOf(tab))
                .isEqualTo(Api.json("{type: 'snapshots', pattern: 't/{*}.csv', format: 'csv', settle: 'PT1M'}"));
        assertThat(tab.type("input.type", "changes").value("input.orderBy[0].field"))
                .isEqualTo("seq");

        assertThat(tab.type("input.type", "fileset").press("save").text()).contains("Nothing had changed");
    }

    @Test
    void aChangeLogIsShownAsItIsAndKeptToTheLetter() {
        define(CHANGE_LOG);
        Tab tab = editor();

        assertThat(tab.value("input.operation.upsert")).isEqualTo("0, true, null, \"null\", \" \", \"a,b\"");
        assertThat(tab.value("input.deletedRow")).isEqualTo("\"\"");
        assertThat(tab.noteAt("lastUpdated")).contains("decides nothing");
        tab.type("input.operation.ignore", "m").press("save");

        assertThat(api.get(table))
                .isEqualTo(definition(CHANGE_LOG.replace("delete: [2]", "delete: [2], ignore: ['m']")));
    }

    @Test
    void nullIsAValueOfAnOperationAndTheTextNullAnother() {
        define(CHANGE_LOG);

        Tab tab = editor().type("input.operation.upsert", "null , c", "input.operation.delete", "\"null\"");

        assertThat(inputOf(tab).path("operation"))
                .isEqualTo(Api.json("{field: 'op', upsert: [null, 'c'], delete: ['null']}"));
    }

    @Test
    void whatThePageHasPutAwayIsLeftOut() {
        define(CHANGE_LOG);

        Tab tab = editor().type("input.operation.field", "", "input.format", "csv");
        tab.type("input.orderBy[1].field", "", "input.orderBy[0].field", "");

        assertThat(inputOf(tab)).isEqualTo(Api.json("{type: 'changes', pattern: ['t/{*}.json'], format: 'csv'}"));
        assertThat(tab.noteAt("lastUpdated")).contains("Optional");
    }

    @Test
    void aFaultStandsAtItsInputThoughRowsBeforeItAreEmptied() {
        define(CHANGE_LOG);
        Tab tab = editor().type("input.morePatterns[0].text", "a/{*}", "input.morePatterns[1].text", "b/*");
        tab.type("input.orderBy[2].field", "row", "input.morePatterns[0].text", "", "input.orderBy[0].field", "");
        tab.type("input.operation.delete", "2, null", "input.settle", "soon", "input.readyMarker", "a/b");
        tab.reload();

        assertThat(tab.noteAt("input.pattern")).doesNotContain("bare");
        assertThat(tab.noteAt("input.morePatterns[1].text")).contains("Another pattern has a bare *");
        assertThat(tab.noteAt("input.orderBy[1].type")).doesNotContain("required");
        assertThat(tab.noteAt("input.orderBy[2].type")).contains("Compared as is required");
        assertThat(tab.noteAt("input.operation.delete")).contains("Value for a delete already means upsert");
        assertThat(tab.noteAt("input.settle")).contains("Time to settle is not an ISO 8601 duration");
        assertThat(tab.noteAt("input.readyMarker")).contains("must be the name of one file");
        assertThat(tab.type("input.pattern", "").noteAt("input.pattern")).contains("Pattern is required");
    }

    @Test
    void hourlyFoldersBecomeSynapseLink() {
        define("csv: {skipRows: 1}");

        Tab tab = editor().type("input.type", "synapseLink");
        assertThat(tab.noteAt("input.entity")).contains("Dataverse table");
        assertThat(tab.value("csv.delimiter")).isNull();

        assertThat(inputOf(tab.type("input.entity", "account")))
                .isEqualTo(Api.json("{type: 'synapseLink', root: 't', entity: 'account'}"));
        assertThat(tab.json().has("csv")).isFalse();
    }

    @Test
    void aCutoffIsOfferedOnlyWhileThePatternHasADateAndIsAsFineAsThat() {
        define(CHANGE_LOG);
        Tab tab = editor().type("fullRefresh", "true");
        assertThat(tab.value(FullRefreshChoice.DAY)).isNull();

        tab.type("input.pattern", "t/{at:yyyy}{at:MM}{at:dd}{at:HH}.json", FullRefreshChoice.DAY, "2024-03-09");
        assertThat(tab.type("fullRefresh.hour", "06:00").text())
                .contains("the files of changes from 2024-03-09 06:00 UTC on");

        tab.type("input.pattern", "t/{at:yyyy}{at:MM}.json");
        assertThat(tab.value("fullRefresh.hour")).isNull();
        assertThat(tab.text()).contains("The incremental files before 2024-03-01 00:00 UTC");

        assertThat(tab.type("input.pattern", "t/{*}.json").text())
                .contains("every file of changes")
                .doesNotContain("processIncrementalFrom", "Correct the marked fields");
    }

    private Tab editor() {
        return open(table + "/edit");
    }

    private static JsonNode inputOf(Tab tab) {
        return tab.json().path("input");
    }
}
