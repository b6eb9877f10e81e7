package dev.highwater.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.ServiceFactory;
import dev.highwater.cli.Ran;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.NewTables;
import dev.highwater.platform.StartupException;
import dev.highwater.testing.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import picocli.CommandLine;

/** Runs that share one instance. Each test has a working folder, and lakes whose names no other test uses. */
class LoadTest {

    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();
    private static final TestDatabase DATABASE = TestDatabase.create();
    private static final JdbcClient JDBC = JdbcClient.create(DATABASE.dataSource());
    private static final Map<String, String> ENVIRONMENT = Map.of(
            "SPRING_DATASOURCE_URL", DATABASE.url(),
            "SPRING_DATASOURCE_USERNAME", DATABASE.username(),
            "SPRING_DATASOURCE_PASSWORD", DATABASE.password(),
            "HIGHWATER_REFRESH_POLL_INTERVAL", "20ms");

    @TempDir
    static Path root;

    private static LocalService service;

    private Path folder;

    @BeforeAll
    static void start() {
        Shell shell = shell(root, new StringWriter(), new StringWriter());
        service = LocalService.start(new ServiceFactory().get(), new Settings(shell), root, true);
    }

    @AfterAll
    static void stop() {
        service.close();
        TimeZone.setDefault(USUAL_ZONE);
    }

    @BeforeEach
    void makeWorkingFolder() throws IOException {
        folder = Files.createDirectory(root.resolve(UUID.randomUUID().toString()))
                .toRealPath();
    }

    @Test
    void aSecondRunLoadsWhatIsNewAndAThirdSaysThatNothingIs() throws IOException {
        write("Shop/order/FullData/a.csv", "id,city,modified", "1,Évora,2024-01-01T00:00:00Z");
        write(
                "Shop/order/IncrementalData/2999/01/01/00/Upserts/a.csv",
                "id,city,modified",
                "1,Faro,2999-01-01T00:00:00Z");

        assertThat(load(0, "Shop").out())
                .contains("Found 1 table", "order: Hourly folders at order, 3 columns, key (id)", "1 file waits")
                .contains("1   Évora  2024-01-01T00:00:00Z", "'SELECT * FROM shop.\"order\" LIMIT 10'")
                .contains("SPRING_DATASOURCE_PASSWORD=\"${SPRING_DATASOURCE_PASSWORD:?}\"")
                .doesNotContain(DATABASE.password());
        assertThat(service.client().get("/sources/shop").at("/storage/path").asString())
                .isEqualTo(folder.resolve("Shop").toString());
        assertThat(service.client()
                        .get("/sources/shop/status")
                        .path("nextRefreshAt")
                        .isString())
                .isTrue();

        write(
                "Shop/order/IncrementalData/2024/01/02/00/Upserts/a.csv",
                "id,city,modified",
                "2,Cork,2024-01-02T00:00:00Z");
        write("Shop/stock.csv", "item,count", "nail,5");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("Shop"));
        assertThat(load(0, "link").out())
                .contains("Found 1 new table", "shop.order: 1 inserted", "shop.stock: 1 inserted");
        assertThat(query("select city from shop.order order by id")).containsExactly("Évora", "Cork");

        assertThat(load(0, "./Shop/../Shop/").out()).startsWith("Nothing is new: 2 tables are up to date.");
        assertThat(tablesOf("shop")).containsExactly("order", "stock");
    }

    @Test
    void filesThatATableReadsMakeNoSecondOneWhenDiscoveryWouldNowProposeAnotherPatternOrKind() throws IOException {
        String[] customers = {"id,name", "1,Ada", "2,Bob", "3,Cy", "4,Di"};
        write("drift/north.csv", "item,count", "nail,5");
        write("drift/customers/customers_2024-05-21.csv", customers);
        load(0, "drift");

        write("drift/south.csv", "item,count", "screw,7");
        write("drift/customers/customers_2024-05-22.csv", customers);

        assertThat(load(0, "drift").out())
                .contains("north: No table reads south.csv", "customers: Its files now look like snapshots")
                .doesNotContain("Nothing is new");
        assertThat(tablesOf("drift")).containsExactly("customers", "north");
    }

    @Test
    void aTableThatReadsOtherFoldersOfARootHidesNoTableThere() throws IOException {
        write("roots/t/FullData/a.csv", "id,updated_at", "1,2024-01-01T00:00:00Z", "2,2024-01-02T00:00:00Z");
        write("roots/t/IncrementalData/2024/03/09/07/Upserts/a.csv", "id,updated_at", "1,2024-03-09T07:10:00Z");
        write("roots/t/Old/a.csv", "id,updated_at", "7,2020-01-01T00:00:00Z");
        write(
                "old.yaml",
                "source: roots",
                "tables:",
                "  - name: old",
                "    input: {type: hourly, root: t, format: csv, fullFolder: Old, incrementalFolder: OldChanges}",
                "    columns: [{name: id, type: integer}, {name: updated_at, type: datetime}]",
                "    primaryKey: [id]",
                "    lastUpdated: updated_at");
        load(0, "roots", "-f", "old.yaml");

        load(0, "roots");

        assertThat(tablesOf("roots")).containsExactly("old", "t");
    }

    @Test
    void anEditedDefinitionStaysAndANewTableOfItsNameGetsAnother() throws IOException {
        write("edits/west/sales/a.csv", "item,count", "nail,5");
        load(0, "edits", "--export", "tables.yaml");
        edit("tables.yaml", "type: integer", "type: string");

        assertThat(load(1, "edits", "-f", "tables.yaml").err())
                .contains("tables.yaml:3: sales needs a full refresh", "--full-refresh");
        assertThat(load(0, "edits", "-f", "tables.yaml", "--full-refresh").out())
                .contains("Changed the definition of sales");

        write("edits/east/sales/a.csv", "day,weather", "2024-01-01,rain");
        load(0, "edits");
        assertThat(query("select pg_typeof(count)::text from edits.sales")).containsExactly("text");
        assertThat(query("select weather from edits.sales_2")).containsExactly("rain");
        assertThat(tablesOf("edits")).containsExactly("sales", "sales_2");
    }

    @Test
    void aDraftStopsItsTableAloneUntilItIsSettled() throws IOException {
        write("open/visits/FullData/a.csv", "id,modified", "1,03/04/2024 10:00", "2,04/05/2024 10:00");
        write("open/stock.csv", "item,count", "nail,5");
        folder = folder.resolve("open");
        Path drafts = folder.resolve("_open.drafts.yaml");

        assertThat(load(1, ".").out())
                .contains("open.visits is not loaded", "datePattern", "load . -f _open.drafts.yaml");
        assertThat(drafts).content().contains("# To decide: The dates of modified");
        assertThat(load(1, ".", "-f", "_open.drafts.yaml").out()).contains("open.visits is not loaded");
        assertThat(tablesOf("open")).containsExactly("stock");

        edit("_open.drafts.yaml", "\n# ", "\n");
        edit("_open.drafts.yaml", "type: datetime", "type: datetime, datePatern: dd/MM/yyyy HH:mm");
        String edited = Files.readString(drafts);
        assertThat(load(1, ".").out()).contains("_open.drafts.yaml, which is left as it is");
        assertThat(drafts).hasContent(edited);
        long line = edited.substring(0, edited.indexOf("datePatern")).lines().count();
        assertThat(load(2, ".", "-f", "_open.drafts.yaml").err())
                .contains("_open.drafts.yaml:" + line + ":", "datePatern");

        edit("_open.drafts.yaml", "datePatern", "datePattern");
        load(0, ".", "-f", "_open.drafts.yaml");
        assertThat(query("select to_char(modified at time zone 'UTC', 'MM') from open.visits order by id"))
                .containsExactly("04", "05");
        assertThat(load(0, ".").out()).startsWith("Nothing is new");
    }

    @Test
    void aSourceIsFoundByItsFolderAndNeverPointedAtAnother() throws IOException {
        write("one/twin/a.csv", "item,count", "nail,5");
        write("two/twin/a.csv", "item,count", "screw,7");
        load(0, "one/twin");

        assertThat(load(2, "two/twin").err())
                .contains("The source twin already reads " + folder.resolve("one/twin"), "--name");
        load(0, "two/twin", "--name", "twin_two");

        assertThat(load(0, "two/twin").out()).contains("Nothing is new", "twin_two.a");
        assertThat(query("select item from twin.a")).containsExactly("nail");
    }

    @Test
    void aFileIsLoadedAloneAndNotAgainWithAFolderAroundIt() throws IOException {
        write("outer/inner/a.csv", "item,count", "nail,5");
        write("outer/inner/b.csv", "day,weather", "2024-01-01,rain");

        load(0, "outer/inner/a.csv");

        assertThat(load(0, "outer").out()).contains("since inner.a of another source reads it");
        assertThat(tablesOf("inner")).containsExactly("a");
        assertThat(tablesOf("outer")).containsExactly("b");
    }

    @Test
    void aTableThatFailsOrIsRefusedStopsNoOther() throws IOException {
        write("faults/good/a.csv", "item,count", "nail,5");
        write("faults/taken/a.csv", "day,weather", "2024-01-01,rain");
        JDBC.sql("create schema faults; create table faults.taken (mine text)").update();

        assertThat(load(1, "faults").out())
                .contains("faults.good: 1 inserted", "faults.taken: failed", "TARGET_EXISTS");

        write("faults/good/b.csv", "item,count", "screw,many");
        assertThat(load(1, "faults", "--no-discovery").out()).contains("BAD_ROW", "good/b.csv", "--export");
    }

    @Test
    void aFolderWithoutATableMakesNoSource() throws IOException {
        write("prose/notes.txt", "Nothing to see");

        assertThat(load(1, "prose").out()).contains("notes.txt", "There is no table to load");
        assertThat(service.sources()).noneMatch(source -> source.name().equals("prose"));
    }

    @Test
    void discoveryGoesOnPastTheTablesOfOneRequest() throws IOException {
        for (int table = 0; table < 205; table++) {
            write("many/t%d/FullData/a.csv".formatted(table), "id,modified", "1,2024-01-01T00:00:00Z");
        }

        assertThat(NewTables.in(service.lakeAt(folder.resolve("many")), "", List.of(), Map.of(), service.limits())
                        .tables())
                .hasSize(205);
    }

    @Test
    void theInstanceLeavesTheWorkOfOtherSourcesAlone() throws IOException {
        write("theirs/a.csv", "item,count", "nail,5");
        write("mine/a.csv", "item,count", "nail,5");
        load(0, "theirs");
        JDBC.sql("""
                with source as (update highwater.source set next_refresh_at = '2020-01-01Z' where name = 'theirs' returning id),
                     refresh as (insert into highwater.refresh (id, source_id, trigger, request, queued_at)
                                 select gen_random_uuid(), id, 'REQUEST', '{}', now() from source returning id, source_id)
                insert into highwater.job (refresh_id, table_id, table_name, read_only)
                select refresh.id, t.id, t.name, false from refresh join highwater.lake_table t using (source_id)""").update();

        load(0, "mine");

        assertThat(query("""
                select concat_ws(' ', j.status, announced, extract(year from next_refresh_at at time zone 'UTC'))
                from highwater.job j join highwater.refresh r on r.id = refresh_id join highwater.source s on s.id = source_id
                where s.name = 'theirs' order by j.id""")).containsExactly("SUCCEEDED f 2020", "QUEUED f 2020");

        // Its own job would wait behind that one for ever.
        load(0, "theirs");
        assertThat(query("select status from highwater.job where finished_at is null"))
                .isEmpty();
        assertThat(root.resolve(".highwater")).doesNotExist();
    }

    @Test
    void anEditThatAKilledRunHasLeftPendingIsCarriedOut() throws IOException {
        write("killed/a.csv", "item,count", "nail,5");
        load(0, "killed", "--export", "tables.yaml");
        edit("tables.yaml", "type: integer", "type: string");
        JDBC.sql("""
                with refresh as (insert into highwater.refresh (id, source_id, trigger, request, queued_at)
                                 select gen_random_uuid(), id, 'REQUEST', '{"mode": "full", "tables": ["a"]}', now()
                                 from highwater.source where name = 'killed' returning id, source_id)
                insert into highwater.job (refresh_id, table_id, table_name, read_only, edit)
                select refresh.id, t.id, t.name, false, replace(t.definition, '"integer"', '"string"')
                from refresh join highwater.lake_table t using (source_id)""").update();

        assertThat(load(0, "killed", "-f", "tables.yaml", "--full-refresh").out())
                .contains("killed.a: ");

        assertThat(query("select pg_typeof(count)::text from killed.a")).containsExactly("text");
    }

    @Test
    void aFailedStartIsOneMessage() {
        StartupException known = new StartupException("It broke.", "Mend it.");

        assertThat(LocalService.explained(new IllegalStateException("a bean", known))
                        .lines())
                .containsExactly("It broke.", "Mend it.");
    }

    private Ran load(int status, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Shell shell = shell(folder, out, err);
        ExitStatus ended;
        try {
            LoadRequest request = CommandLine.populateCommand(new LoadCommand(shell, new ServiceFactory()), args)
                    .request();
            ended = new Load(service, new Settings(shell), request, () -> false).run();
        } catch (CommandFailure failure) {
            failure.lines().forEach(shell.err()::line);
            ended = failure.status();
        }
        return new Ran(ended.code(), out.toString(), err.toString()).expect(status);
    }

    private static Shell shell(Path workingFolder, StringWriter out, StringWriter err) {
        return new Shell(
                ENVIRONMENT,
                workingFolder,
                InputStream.nullInputStream(),
                new Output(new PrintWriter(out)),
                new Output(new PrintWriter(err)),
                false);
    }

    private static List<String> tablesOf(String source) {
        return service.tablesOf(source).stream().map(TableDefinition::name).toList();
    }

    private static List<String> query(String select) {
        return JDBC.sql(select).query(String.class).list();
    }

    private void write(String path, String... lines) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), List.of(lines));
    }

    private void edit(String path, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(path));
        assertThat(text).contains(from);
        Files.writeString(folder.resolve(path), text.replace(from, to));
    }
}
