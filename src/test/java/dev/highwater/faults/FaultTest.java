package dev.highwater.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.faults.Fault.Kind;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.Waiting;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Two real instances, and what can go wrong with them. {@code -Dhighwater.faults=1000} adds that many random faults,
 * {@code -Dhighwater.seed} repeats a run's faults and workloads, and {@code -Dhighwater.defaultWaits=true} leaves
 * leases, pauses and timeouts as they are in production.
 */
@Tag("external")
@EnabledOnOs({OS.LINUX, OS.MAC})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultTest {

    private static final long SEED = Long.getLong("highwater.seed", new Random().nextLong());

    private static Fleet fleet;
    private static Observer observer;

    @BeforeAll
    static void createFleet(@TempDir Path scratch) throws Exception {
        Path logs = Path.of("target", "faults", "seed" + SEED);
        fleet = new Fleet(scratch, logs, Boolean.getBoolean("highwater.defaultWaits"));
        observer = new Observer(fleet.dataSource());
    }

    @BeforeEach
    void startInstances() {
        fleet.restore();
    }

    @AfterEach
    void relent() throws Exception {
        fleet.saboteur.relent();
        fleet.saboteur.disarm();
    }

    @AfterAll
    static void stopFleet() throws Exception {
        observer.close();
        fleet.close();
    }

    @Test
    void instancesShareTheTablesAndTakeEachTablesRefreshesInTurn() throws Exception {
        int tables = Fleet.MAX_TABLES + 1;
        fleet.putSource("shared", "{enabled: false}");
        for (int table = 0; table < tables; table++) {
            defineTable("shared", "t" + table);
        }
        List<String> ids;
        try (OpenTransaction unused =
                new OpenTransaction(fleet.dataSource(), "select from highwater.lake_table for no key update")) {
            ids = List.of(fleet.start("shared", ""), fleet.start("shared", ""));
            observer.awaitCount(
                    "select count(*) from highwater.job where phase = 'COMMITTING' and finished_at is null", tables);
            assertThat(fleet.ask(api -> api.call("GET", "/refreshes/" + ids.get(1), null))
                            .json()
                            .path("status")
                            .stringValue())
                    .isEqualTo("QUEUED");
        }

        assertThat(fleet.awaitEnd(ids.get(0)).findValuesAsString("inserted"))
                .hasSize(tables)
                .containsOnly("1");
        assertThat(fleet.awaitEnd(ids.get(1)).findValuesAsString("inserted"))
                .hasSize(tables)
                .containsOnly("0");
    }

    @Test
    void aScheduleFiresOnceThoughAnInstanceFreezesWhileItFiresIt() throws Exception {
        JdbcClient jdbc = JdbcClient.create(fleet.dataSource());
        String fired =
                "select count(*) from highwater.refresh r join highwater.source s on s.id = source_id where s.name = 'timed'";
        fleet.putSource("timed", "{enabled: false}");
        defineTable("timed", "t");
        fleet.putSource("timed", "{cron: '0 0 29 2 *'}");
        int before = jdbc.sql(fired).query(Integer.class).single();

        fleet.saboteur.arm(
                List.of(new Fault(Kind.SIGSTOP, Point.QUEUING)),
                () -> jdbc.sql("update highwater.source set next_refresh_at = now() where name = 'timed'")
                        .update());

        Waiting.until(fleet.saboteur::hasFrozen, frozen -> frozen);
        observer.awaitCount(fired, before + 1);
        fleet.saboteur.relent();
        fleet.restore();
        assertThat(fleet.awaitEnd(fleet.start("timed", "")).path("status").stringValue())
                .isEqualTo("SUCCEEDED");
        assertThat(jdbc.sql(fired + " and trigger = 'SCHEDULE'")
                        .query(Integer.class)
                        .single())
                .isEqualTo(before + 1);
    }

    /** Last, since it leaves an instance dead. */
    @Test
    @Order(Integer.MAX_VALUE)
    void everyRefreshSucceedsOnceAndReadersSeeTheOldTableOrTheNew() throws Exception {
        System.out.println("Faults of -Dhighwater.seed=" + SEED);
        Random random = new Random(SEED);
        Stream<Fault> faults = Stream.of(
                        Kind.STORAGE_BUSY.everywhere(),
                        Kind.STORAGE_BREAKS_OFF.everywhere(),
                        Kind.STORAGE_SILENT.at(Point.READING),
                        Kind.CONNECTION_CUT.everywhere(),
                        Kind.CONNECTION_HALF_OPEN.at(Point.COPY, Point.WRITING, Point.BEFORE_COMMIT),
                        Kind.CONNECTION_SILENT.at(Point.COPY, Point.AFTER_COMMIT),
                        Kind.SIGSTOP.at(Point.COPY, Point.RENEWAL, Point.BEFORE_COMMIT),
                        Kind.SIGTERM.at(Point.WRITING),
                        Kind.SIGKILL_IN_LONG_STATEMENT.everywhere(),
                        Kind.BACKENDS_KILLED.at(Point.COPY),
                        Kind.SERVER_KILLED.at(Point.AFTER_COMMIT),
                        Fault.drawn(Integer.getInteger("highwater.faults", 0), random))
                .flatMap(Function.identity());
        FaultRun run = new FaultRun(fleet, observer, random, faults);

        try {
            run.run();
        } finally {
            System.out.println(run.report());
        }
    }

    private static void defineTable(String source, String table) {
        fleet.bucket.put(source + "/a.csv", "id\n1\n");
        fleet.put(
                "/sources/%s/tables/%s".formatted(source, table),
                "{input: {type: 'fileset', format: 'csv', pattern: '{*}.csv'}, columns: [{name: 'id', type: 'integer'}]}");
    }
}
