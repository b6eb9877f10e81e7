package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

class NewSourceTest extends FormsTest {

    @BeforeEach
    void writeTwoTables() {
        full("a.csv", "1,one," + TS, "2,two," + TS);
        write("u/FullData/a.csv", "id;Full Name;modified", "7;Ada;" + TS);
    }

    @Test
    void nothingIsStoredBeforeTheLastStepWhichSendsTheShownRequests() {
        Tab tab = newSource().next().next();
        assertThat(tab.text()).contains("2 tables found, 2 selected");
        tab.type("select.1", "false").next().type("name", "people", "columns[1].name", "who", "csv.delimiter", ";");
        assertThat(tab.preview().text()).contains("who string", "7 Ada");
        tab.next()
                .type("schedule.enabled", "false", "partitionedCompute.maxParallelism", "2")
                .next();

        assertThat(tab.text())
                .contains(
                        freshRoute + "/apply'", "\"onlyNew\" : true", freshRoute + "/refreshes'", "\"name\" : \"who\"");
        api.call("GET", freshRoute, null).expect(404);
        String last = tab.address();
        assertThat(tab.next().address()).isEqualTo("/console" + freshRoute);
        assertThat(visitor.post(last, "go", "next").redirect())
                .as("a second click")
                .isEqualTo(tab.address());

        awaitLoad(freshRoute);
        assertThat(api.get(freshRoute))
                .isEqualTo(sourceDefinition("name: '%s', partitionedCompute: {maxParallelism: 2}".formatted(fresh)));
        assertThat(Api.texts(api.get(freshRoute + "/tables").path("items"), "name"))
                .containsExactly("people");
        assertThat(query("select who from " + fresh + ".people")).containsExactly("Ada");
        assertThat(api.all(freshRoute + "/refreshes", 10))
                .singleElement()
                .satisfies(refresh ->
                        assertThat(refresh.path("requestedBy").stringValue()).isEqualTo("admin"));
    }

    @Test
    void savingIsAllOrNothing() {
        Tab tab = newSource()
                .next()
                .next()
                .next()
                .next()
                .type("schedule.enabled", "false")
                .next();
        sql("alter table highwater.lake_table add constraint %s check (name <> 'u') not valid".formatted(fresh));
        try {
            assertThat(tab.next().text()).contains("Table u exists", "Check and save");
        } finally {
            sql("alter table highwater.lake_table drop constraint " + fresh);
        }
        api.call("GET", freshRoute, null).expect(404);

        tab.press("2").type("name", "u2").press("save").next();
        awaitLoad(freshRoute);
        assertThat(Api.texts(api.get(freshRoute + "/tables").path("items"), "name"))
                .containsExactly("t", "u2");
    }

    @Test
    void faultsStandAtTheirFieldsAndWhatWasTypedStays() {
        Path outside = Path.of("target").toAbsolutePath();
        Tab tab = open("/new-source")
                .type("name", schema, "storage.folder", outside.toString())
                .next();
        assertThat(tab.noteAt("name")).contains("is taken by another source");
        assertThat(tab.noteAt("storage.folder")).contains("must lie within HIGHWATER_ALLOWED_ROOTS");
        assertThat(tab.value("storage.folder")).isEqualTo(outside.toString());
        assertThat(new Tab(visitor, tab.address().replace("storage", "browse")).text())
                .contains("This folder cannot be read", "must lie within HIGHWATER_ALLOWED_ROOTS");

        tab.type("name", fresh, "storage.folder", lake + "/missing").next();
        assertThat(tab.text()).contains("Not connected", "does not exist");

        tab.type("storage.folder", lake.toString()).next().next().next().press("2");
        tab.type("name", "t", "columns[0].key", "false", "columns[2].name", "xmin", "csv.skipRows", "two")
                .press("1")
                .next();
        assertThat(tab.address()).endsWith("columns?table=2");
        assertThat(tab.noteAt("name")).contains("is taken by another table");
        assertThat(tab.noteAt("column-2")).contains("Name is reserved", "set “Name in the files”");
        assertThat(tab.noteAt("csv.skipRows")).contains("must be an integer");
        assertThat(tab.text()).contains("The primary key is required");
        assertThat(tab.value("csv.skipRows")).isEqualTo("two");
    }

    @Test
    void goingBackAndASecondTabLoseNothing() {
        Tab tab = newSource()
                .next()
                .next()
                .next()
                .type("columns[1].name", "label")
                .next();
        tab.type("schedule.cron", "every day");
        Tab other = open("/new-source").type("name", "other", "storage.type", "s3", "storage.bucket", "b");

        tab.press("storage")
                .type("storage.type", "adls", "storage.account", "acme")
                .reload()
                .type("storage.type", "folder");
        assertThat(tab.value("name")).isEqualTo(fresh);
        assertThat(tab.value("storage.folder")).isEqualTo(lake.toString());
        assertThat(tab.next().next().next().value("columns[1].name")).isEqualTo("label");
        assertThat(tab.next().next().noteAt("schedule.cron")).contains("is not a cron expression");
        assertThat(tab.value("schedule.cron")).isEqualTo("every day");
        assertThat(other.reload().value("storage.bucket")).isEqualTo("b");
    }

    @Test
    void namesAndValuesFromTheLakeStayText() {
        String folder = "<i>a&b #1 50% {x}+";
        write(folder + "/FullData/<u>.csv", "id,<b>v,ts", "1,<em>[[${7*7}]]," + TS);
        Tab tab = newSource().next();
        assertThat(tab.html()).doesNotContain("<i>");
        Matcher link = Pattern.compile("href=\"([^\"]*)\">&lt;i&gt;").matcher(tab.html());
        assertThat(link.find()).isTrue();

        assertThat(tab.open(HtmlUtils.htmlUnescape(link.group(1))).next().text())
                .contains("1 table found", folder);
        assertThat(tab.next().html()).contains("&lt;b&gt;v").doesNotContain("<i>", "<b>");
        assertThat(tab.preview().html()).contains("&lt;em&gt;[[${7*7}]]");
    }

    @Test
    void aHeaderThatWasTakenForARowGivesItsNamesToTheColumns() {
        write("years/a.csv", "2023,2024", "5,6", "7,8");
        Tab tab = open(source + "/add-tables");
        tab.open(tab.address() + "?path=years").next().next();
        assertThat(tab.value("csv.header")).isEqualTo("false");
        assertThat(tab.type("columns[0].load", "false", "columns[0].read", "false")
                        .text())
                .contains("fields are read in order");

        write("years/a.csv", "earlier,later", "5,6");
        tab.type("columns[0].load", "true", "csv.header", "true");
        tab.type("columns[0].name", "earlier", "columns[1].name", "later");

        assertThat(tab.text()).doesNotContain("fields are read in order", "sourceName");
        assertThat(tab.preview().text()).contains("earlier integer later integer 5 6");
    }

    @Test
    void aTableWithoutAnEvidentKeyWaitsForOne() {
        write("log/FullData/a.csv", "a,ts", "x," + TS, "x," + TS);
        Tab tab = open(source + "/add-tables");
        tab.open(tab.address() + "?path=log").next();
        assertThat(tab.text()).contains("Needs a decision", "No key was found");
        assertThat(tab.next().text()).contains("Select at least one table");

        assertThat(tab.type("select.1", "true").next().next().text()).contains("The primary key is required");
        tab.type("columns[0].key", "true").next().type("loadNow", "false").next();

        assertThat(api.get(source + "/tables/log").path("primaryKey")).isEqualTo(Api.json("['a']"));
        assertThat(api.all(source + "/refreshes", 10)).isEmpty();
    }

    @Test
    void filesThatATableLoadsAlreadyAreNotSelectedAgain() {
        define("");
        String eTag = api.call("GET", source, null).header("ETag");
        Tab tab = open(source + "/add-tables").next();
        assertThat(tab.text()).contains("2 tables found, 1 selected", "t_2 Already loaded");

        tab.next().next().next();

        assertThat(Api.texts(api.get(source + "/tables").path("items"), "name")).containsExactly("t", "u");
        assertThat(api.call("GET", source, null).header("ETag")).isEqualTo(eTag);
        awaitLoad(source);
    }

    @Test
    void anAdminOfOneSourceCannotLookBeyondIt() {
        String othersDraft = newSource().address();
        visitor = Visitor.signedIn(
                api.port(),
                api.withToken("name: '%s', scopes: ['admin'], sources: ['%1$s']".formatted(schema))
                        .token());
        visitor.get("/console/new-source").expect(403);
        visitor.get(othersDraft).expect(404);

        Tab tab = open(source + "/edit");
        assertThat(tab.press("test").text()).contains("Connected. It holds t, u");
        assertThat(tab.type("storage.folder", lake.getParent().toString())
                        .press("test")
                        .text())
                .contains("Only a token for all sources")
                .doesNotContain("It holds");
    }
}
