package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the last step saves is what the steps before it have shown. */
class WizardTest extends FormsTest {

    @BeforeEach
    void writeTwoFolders() {
        write("old/a/FullData/a.csv", "id,v,updated_at", "1,one," + TS);
        write("old/b/FullData/a.csv", "id,v,updated_at", "1,one," + TS);
        write("new/c/FullData/a.csv", "id,v,updated_at", "1,one," + TS);
    }

    @Test
    void theTablesOfAnEarlierFolderAreNotSaved() {
        Tab tab = tablesIn("old").next().type("columns[1].name", "label").next();

        tab.press("browse").open(tab.address() + "?path=new").press("save");

        assertThat(tab.text()).contains("1 selected", "a From another folder").doesNotContain("old/b");
        tab.next().next().type("loadNow", "false").next();
        assertThat(tableNames()).containsExactly("c");
    }

    @Test
    void aFolderThatWasChosenButNotSearchedStopsTheSaving() {
        Tab tab = tablesIn("old").next().next();
        String last = tab.address();
        tab.press("browse").post(tab.address() + "?path=new").expect(200);

        assertThat(tab.open(last).next().text()).contains("The folder has changed");
        assertThat(tableNames()).isEmpty();
    }

    @Test
    void theTablesOfAnEarlierStorageAreForgotten() {
        Tab tab = newSource()
                .next()
                .next()
                .next()
                .type("columns[1].name", "label")
                .next()
                .press("storage");

        tab.type("storage.folder", lake.resolve("new").toString()).next().next();

        assertThat(tab.text()).contains("1 table found, 1 selected").doesNotContain("old/", "new/c");
    }

    @Test
    void aNameThatPostgresHasGivenAwayIsRefusedWhereItIsTyped() {
        sql("create schema %s; create view %1$s.c as select 1".formatted(schema));

        Tab tab = tablesIn("new").next();

        assertThat(tab.noteAt("name")).contains("PostgreSQL has %s.c already".formatted(schema));
        assertThat(tab.next().address()).contains("columns");
        assertThat(tab.type("name", "c2").next().text()).contains("Check and save");
    }

    @Test
    void aTableThatWasLeftBehindIsTakenOverOnceThatIsTicked() {
        tablesIn("new").next().next().next();
        awaitLoad(source);
        api.delete(source + "/tables/c").expect(204);
        sql("create view %s.kept as select count(*) from %1$s.c; delete from %1$s.c".formatted(schema));

        Tab tab = tablesIn("new").next();
        assertThat(tab.noteAt("name")).contains("has left %s.c behind".formatted(schema));
        assertThat(tab.type("takeOver", "true").next().text()).contains("It takes over the table", "TARGET_EXISTS");
        tab.next();

        awaitLoad(source);
        assertThat(query("select count > 0 from %s.kept".formatted(schema))).containsExactly("t");
    }

    @Test
    void aProposedStoreAsOutlastsEditsUnlessItsColumnIsLeftOut() throws IOException {
        MessageType shifts = MessageTypeParser.parseMessageType(
                "message m { required int32 begins (TIME(MILLIS, false)); required int32 ends (TIME(MILLIS, false)); }");
        Path file = Files.createDirectories(lake.resolve("typed/shifts")).resolve("a.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(shifts)
                .build()) {
            writer.write(new SimpleGroup(shifts).append("begins", 1000).append("ends", 2000));
        }

        Tab tab = tablesIn("typed").next();
        assertThat(tab.value("columns[1].storeAs")).isEqualTo("time");
        tab.type("columns[0].name", "opens", "columns[1].load", "false", "columns[1].read", "true");
        tab.next().next();

        assertThat(api.get(source + "/tables/shifts").path("columns")).isEqualTo(Api.json("""
                [{name: 'opens', type: 'string', sourceName: 'begins', storeAs: 'time'}, {name: 'ends', type: 'string', stored: false}]"""));
    }

    @Test
    void aComputedColumnAndItsCheckOutlastANewProposal() {
        Tab tab = tablesIn("new")
                .next()
                .type("columns[3].name", "origin", "columns[3].expression", "'lake'")
                .type("checks[0].column", "columns[3]", "checks[0].op", "notNull", "checks[0].name", "known");

        JsonNode table = tab.type("csv.delimiter", "|").json();

        assertThat(table.at("/columns/0/sourceName").stringValue()).isEqualTo("id,v,updated_at");
        assertThat(table.path("columns"))
                .last()
                .isEqualTo(Api.json("{name: 'origin', type: 'string', expression: \"'lake'\"}"));
        assertThat(table.at("/checks/0/column").stringValue()).isEqualTo("origin");
    }

    @Test
    void theLastStepShowsEverySettingAndEachOpenDecision() {
        write("new/log/FullData/a.csv", "a,ts", "x," + TS, "x," + TS);
        Tab tab = tablesIn("new");
        assertThat(tab.next().next().text()).contains("waiting for a decision: log");

        tab.press("tables").type("select.2", "true").next();
        tab.type("partitionBy.column", "updated_at", "csv.nullValues", "NA", "columns[1].default", "none")
                .press("2");
        tab.type("columns[0].key", "true").next();

        assertThat(tab.text().replaceFirst("Show the API request.*", ""))
                .contains(
                        "Folder " + lake,
                        "Open decisions",
                        "log : No key was found",
                        "Root folder new/c",
                        "Primary key id Last-updated column updated_at",
                        "Partition by updated_at One partition per Day (UTC)",
                        "Texts that mean null NA",
                        "When a row is bad Fail the refresh",
                        "v string Default value: none")
                .doesNotContain("waiting for a decision", "primaryKey");
        tab.press("2");
        assertThat(tab.type(tab.inputLike("decided."), "true").next().text()).doesNotContain("Open decisions");
    }

    @Test
    void anotherDelimiterBringsItsColumnsAndTheirKey() {
        write("tilde/FullData/a.csv", "id~price~updated_at", "1~2,50~" + TS, "2~3,75~" + TS);
        Tab tab = tablesIn("tilde").type("select.1", "true").next().type("name", "prices", "staleAfter", "P2D");

        assertThat(tab.send("csv.delimiter", "~").header("HX-Refresh")).isEqualTo("true");

        assertThat(tab.reload().text()).contains("proposed again");
        tab.next().next();
        awaitLoad(source);
        assertThat(query("select concat(id, '=', price) from %s.prices order by id".formatted(schema)))
                .containsExactly("1=2.50", "2=3.75");
        JsonNode saved = api.get(source + "/tables/prices");
        assertThat(List.of(saved.at("/primaryKey/0"), saved.path("lastUpdated"), saved.path("staleAfter")))
                .map(JsonNode::stringValue)
                .containsExactly("id", "updated_at", "P2D");
    }

    @Test
    void aDelimiterThatGivesNoColumnsLeavesThemAndSaysSo() {
        write("dump/FullData/000", "1\tone\t" + TS, "2\ttwo\t" + TS);
        Tab tab = tablesIn("dump").type("select.1", "true").next();

        assertThat(tab.type("csv.delimiter", ",").text())
                .contains("The columns are as they were. No columns were found");
        assertThat(tab.type("csv.delimiter", "\t").text()).doesNotContain("The columns are as they were");
    }

    @Test
    void editsFromTheJsonViewStayWhileTheFilesGiveTheSameColumns() {
        Tab tab = tablesIn("new").next();
        tab.sendJson(Api.json("""
                {name: 'c', input: {type: 'hourly', root: 'new/c', format: 'csv'}, csv: {delimiter: ',', header: true},
                 primaryKey: ['id'], lastUpdated: 'updated_at', columns: [{name: 'id', type: 'integer'},
                  {name: 'label', sourceName: 'v', type: 'string'}, {name: 'updated_at', type: 'datetime'}]}""")).expect(302);

        assertThat(tab.reload().press("propose").text()).contains("the same columns as before");
        tab.type("csv.delimiter", "").next().type("loadNow", "false").next();

        assertThat(Api.texts(api.get(source + "/tables/c").path("columns"), "name"))
                .containsExactly("id", "label", "updated_at");
    }

    @Test
    void aFileSetKeepsItsPatternAndTheEditsOfColumnsThatStay() {
        write("set/2024-03-01.csv", "a,b,c", "x,y,z", "n,year,2023", "1,one,5");
        write("set/2024-03-02.csv", "a,b,c", "x,y,z", "n,year,2023", "2,two,6");
        Tab tab = tablesIn("set").type("select.1", "true").next();
        String pattern = tab.value("input.pattern");

        tab.type("csv.header", "false", "columns[1].name", "word")
                .type("csv.skipRows", "3")
                .press("propose");

        assertThat(tab.value("input.pattern")).isEqualTo(pattern);
        assertThat(tab.preview().text())
                .contains("column_1 integer word string column_3 integer file_date date", "2 two 6");
        assertThat(tab.press("propose").text()).contains("the same columns as before");
        assertThat(tab.value("columns[1].name")).isEqualTo("word");
    }

    private Tab tablesIn(String folder) {
        Tab tab = open(source + "/add-tables");
        return tab.open(tab.address() + "?path=" + folder).next();
    }

    private List<String> tableNames() {
        return Api.texts(api.get(source + "/tables").path("items"), "name");
    }
}
