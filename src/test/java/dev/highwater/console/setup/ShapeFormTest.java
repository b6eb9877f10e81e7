package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What shapes a table, in its form and on its pages. */
class ShapeFormTest extends FormsTest {

    @Test
    void eachFaultStandsAtItsInputThoughRowsBeforeItAreLeftOut() {
        define("checks: [{name: 'a', column: 'id', op: 'notNull'}], filter: [{column: 'id', op: 'notNull'}]");
        Tab tab = editor().type(
                        "checks[1].column",
                        "id",
                        "checks[1].op",
                        "notIn",
                        "checks[1].value",
                        "1, x",
                        "checks[0].column",
                        "",
                        "filter[1].column",
                        "v",
                        "filter[1].op",
                        "matches",
                        "filter[1].value",
                        "(",
                        "filter[0].column",
                        "",
                        "columns[1].storeAs",
                        "varchar(n)",
                        "columns[1].length",
                        "0",
                        "columns[0].transforms",
                        "shred");

        assertThat(tab.noteAt("checks[1].name")).contains("Name of the check is required");
        assertThat(tab.noteAt("checks[1].value")).contains("Value", "integer");
        assertThat(tab.noteAt("filter[1].value")).contains("Value is not a regular expression");
        assertThat(tab.noteAt("columns[1].storeAs")).contains("Stored as must be");
        assertThat(tab.noteAt("columns[0].transforms")).contains("Transforms must be one of");
    }

    @Test
    void conditionsFollowTheirColumnAndTheirValueItsTest() {
        define("""
                checks: [{name: 'known', column: 'v', op: 'eq', value: 'a'}, {name: 'set', column: 'v', op: 'eq', value: 'a'}],
                filter: [{column: 'v', op: 'in', value: ['a']}]""");

        JsonNode edited = editor().type(
                        "columns[1].name",
                        "w",
                        "checks[0].op",
                        "notIn",
                        "checks[1].op",
                        "notNull",
                        "filter[0].op",
                        "isDistinctFrom",
                        "filter[0].value",
                        "\"\"")
                .json();

        assertThat(edited.path("checks"))
                .isEqualTo(
                        Api.json(
                                "[{name: 'known', column: 'w', op: 'notIn', value: ['a']}, {name: 'set', column: 'w', op: 'notNull'}]"));
        assertThat(edited.path("filter")).isEqualTo(Api.json("[{column: 'w', op: 'isDistinctFrom', value: ''}]"));
    }

    @Test
    void aColumnLosesWhatItCanNoLongerHave() {
        define("""
                columns: [{name: 'id', type: 'integer', storeAs: 'integer'}, {name: 'ts', type: 'datetime'},
                          {name: 'v', type: 'date', sourceName: 'V', datePattern: 'dd.MM.yyyy', optional: true}]""");

        JsonNode columns = editor().type("columns[0].type", "guid", "columns[2].expression", "cast(ts as date)")
                .json()
                .path("columns");

        assertThat(columns.path(0)).isEqualTo(Api.json("{name: 'id', type: 'guid'}"));
        assertThat(columns.path(2)).isEqualTo(Api.json("{name: 'v', type: 'date', expression: 'cast(ts as date)'}"));
    }

    @Test
    void aComputedColumnIsAddedPreviewedAndSaved() {
        full("a.csv", "21,a,");
        define("");
        refresh();

        Tab tab = editor().type(
                        "columns[3].name", "twice", "columns[3].type", "integer", "columns[3].expression", "nr * 2");
        assertThat(tab.noteAt("columns[3].expression")).contains("Expression", "nr");
        assertThat(tab.type("columns[3].expression", "id * 2").text()).contains("To save this");
        assertThat(tab.preview().text()).contains("21 a null 42");
        tab.type("fullRefresh", "true").press("save").awaitEnd();

        assertThat(open(table + "/profile").text()).contains("twice id * 2", "twice integer 0% 1");
        assertThat(editor().type("columns[3].expression", "id * 3").text()).contains("Changing a column's expression");
    }

    @Test
    void theEditorSaysWhichEditsNeedAFullRefresh() {
        full("a.csv", "1,a,");
        define("");
        refresh();

        Tab tab = editor().type("checks[0].column", "v", "checks[0].name", "named", "checks[0].op", "notNull");
        assertThat(tab.text()).contains("Changing the checks changes");
        assertThat(tab.type("checks[0].severity", "warn", "target.table", "u").text())
                .contains("renames the table to %s.u".formatted(schema))
                .doesNotContain("To save this");
        assertThat(tab.type("columns[1].transforms", "hash").text()).contains("Changing a column's transforms changes");
    }

    @Test
    void thePreviewAndTheRefreshCountEachCheck() {
        full("a.csv", "1,a,", "2,b,", "3,,");
        define("""
                filter: [{column: 'v', op: 'ne', value: 'z'}],
                checks: [{name: 'late', column: 'id', op: 'gt', value: 5, severity: 'warn'}, {name: 'short', column: 'v', op: 'lt', value: '<zz>', severity: 'warn'},
                         {name: 'keyed', column: 'id', op: 'notNull'}]""");
        assertThat(editor().preview().text()).contains("has dropped 1 row for a null", "late 2 rows", "keyed None");

        String id = start("");
        result(id, "SUCCEEDED");

        assertThat(open("/refreshes/" + id).text()).contains("late 2 rows", "keyed None");
        assertThat(open(table).text()).contains("short v is less than <zz> Other rows are only counted");
        Visitor watcher = Visitor.signedIn(
                api.port(), api.withToken("name: 'watcher', scopes: ['status']").token());
        assertThat(watcher.get("/console" + table).expect(200).text()).doesNotContain("<zz>");
    }

    @Test
    void aTableThatHasNotBeenLoadedCanMoveOntoOneThatWasLeftBehind() {
        full("a.csv", "1,a,");
        define("target: {table: 'left'}");
        refresh();
        api.delete(table).expect(204);
        sql("create view %s.foreign as select v from %1$s.left".formatted(schema));
        full("a.csv", "1,b,");
        define("");

        Tab tab = editor().type("target.table", "foreign");
        assertThat(tab.noteAt("target.table")).contains("PostgreSQL has");
        assertThat(tab.text()).doesNotContain("Take over");
        assertThat(tab.type("target.table", "left").noteAt("target.table")).contains("behind");
        tab.type("fullRefresh", "true", "allow.TARGET_EXISTS", "true")
                .press("save")
                .awaitEnd();

        assertThat(query("select v from %s.foreign".formatted(schema))).containsExactly("b");
    }

    @Test
    void anAdminOfOneSourceIsNotOfferedWhatAnotherHasLeft() {
        full("a.csv", "1,a,");
        String other = "/sources/" + fresh;
        api.put(other, sourceDefinition("")).expect(201);
        api.post(other + "/tables", definition("target: {schema: '%s', table: 'left'}".formatted(schema)))
                .expect(201);
        result(api.post(other + "/refreshes", "{}").expect(202).path("id").stringValue(), "SUCCEEDED");
        api.delete(other + "/tables/t").expect(204);
        define("");
        String token = api.withToken("name: '%s', scopes: ['admin'], sources: ['%1$s']".formatted(schema))
                .token();

        Tab tab =
                new Tab(Visitor.signedIn(api.port(), token), "/console" + table + "/edit").type("target.table", "left");

        assertThat(tab.noteAt("target.table")).contains("PostgreSQL has");
        assertThat(editor().type("target.table", "left").noteAt("target.table")).contains("behind");
    }

    @Test
    void anAdminOfOneSourceLearnsNothingOfOtherSchemas() {
        define("");
        sql("create schema %s; create view %1$s.t as select 1".formatted(fresh));
        String token = api.withToken("name: '%s', scopes: ['admin'], sources: ['%1$s']".formatted(schema))
                .token();

        Tab tab =
                new Tab(Visitor.signedIn(api.port(), token), "/console" + table + "/edit").type("target.schema", fresh);

        assertThat(tab.noteAt("target.schema")).contains("only by an admin of all sources");
        assertThat(tab.text()).doesNotContain("is taken");
    }

    @Test
    void theProfileShowsValuesAsText() {
        full("a.csv", "1,<img src=x>,", "2,<img src=x>,", "3,,");
        define("");
        refresh();

        Tab page = open(table + "/profile");

        assertThat(page.text()).contains("v string 33.3% 1", "<img src=x> 66.7%", "From 3 33.3%", "All are null");
        assertThat(page.html()).doesNotContain("<img src=x");
    }

    private Tab editor() {
        return open(table + "/edit");
    }
}
