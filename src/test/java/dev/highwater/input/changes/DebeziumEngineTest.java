package dev.highwater.input.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows what Debezium's own engine writes of a real PostgreSQL table, under the definition that discovery proposes. */
@Tag("external")
class DebeziumEngineTest extends ServiceTest {

    private static final long SEED = Long.getLong("highwater.seed", 1);
    private static final int CHANGES = 120;

    /** Debezium drops the trailing zeros of a number whose column has no scale. */
    private static final String ROWS = """
        select concat_ws('|', id, name, balance, trim_scale(rate), born, extract(epoch from seen), active,
                         md5(notes), md5(photo), md5(cast(settings as text)), to_jsonb(c) ->> 'tier')
        from %s c order by id""";

    private final TestDatabase database = TestDatabase.create().asSuperuser();
    private final JdbcClient upstream = JdbcClient.create(database.dataSource());
    private final Random random = new Random(SEED);
    private int offset;

    @TempDir
    Path state;

    @AfterEach
    void dropTheSlot() {
        Waiting.until(
                () -> upstream.sql(
                                "select slot_name from pg_replication_slots where database = current_database() and active")
                        .query()
                        .listOfRows(),
                List::isEmpty);
        upstream.sql(
                        "select pg_drop_replication_slot(slot_name) from pg_replication_slots where database = current_database()")
                .query()
                .listOfRows();
    }

    @Test
    void theTableEqualsTheUpstreamOneInWhateverOrderItsEventsArrive() throws Exception {
        UpstreamWorkload workload = new UpstreamWorkload(upstream, SEED);
        List<String> events = new ArrayList<>();
        try (Debezium debezium = debezium()) {
            events.addAll(debezium.eventsUntil("\"snapshot\":\"last\""));
            workload.change(CHANGES);
            events.addAll(debezium.eventsUntil(workload.mark()));
            debezium.stop();
        }
        deliver(events, this::adopt);
        assertEqualsUpstream();

        events.clear();
        workload.change(CHANGES);
        workload.truncate();
        workload.change(CHANGES);
        try (Debezium crashing = debezium()) {
            events.addAll(crashing.eventsUntil(workload.mark()));
        }
        workload.addColumn();
        workload.change(CHANGES);
        try (Debezium debezium = debezium()) {
            events.addAll(debezium.eventsUntil(workload.mark()));
            assertThat(events)
                    .filteredOn(event -> event.contains("\"op\":\"t\""))
                    .as("the truncate, and its repetition")
                    .hasSize(2);
            assertThat(events).contains("null").anyMatch(event -> event.contains("__debezium_unavailable_value"));
            deliver(events, () -> {});
            assertEqualsUpstream();
            assertThat(effect(provenRefresh("mode: 'full', tables: ['t']"))).containsOnly(0);

            upstream.sql("update customers set id = -1 where id = (select min(id) from customers)")
                    .update();
            deliver(debezium.eventsUntil(workload.mark()), () -> {});
        }
        assertThat(query("select concat(notes, photo, settings) from $t where id = -1"))
                .containsExactly("");
        assertThat(status().at("/warnings/0/message").asString()).contains("notes, photo, settings", "(3 in all)");
    }

    private Debezium debezium() throws IOException {
        return new Debezium(database, UpstreamWorkload.TABLE, state);
    }

    private void adopt() {
        JsonNode found = api.post(source + "/discover", "{}").expect(200);
        assertThat(found.path("tables")).as("%s", found).hasSize(1);
        ObjectNode proposed = (ObjectNode) found.at("/tables/0");
        api.post(source + "/tables", proposed.put("name", "t").put("onNewColumn", "add"))
                .expect(201);
    }

    /** Cuts the events into files, and lets those arrive in random order and batches. */
    private void deliver(List<String> events, Runnable afterFirstBatch) {
        List<Runnable> files = new ArrayList<>();
        for (int first = 0; first < events.size(); ) {
            List<String> lines = events.subList(first, Math.min(events.size(), first + 1 + random.nextInt(20)));
            String path =
                    "topics/shop.public.customers/partition=0/shop.public.customers+0+%010d.json".formatted(offset);
            files.add(() -> write(path, lines.toArray(String[]::new)));
            first += lines.size();
            offset += lines.size();
        }
        Collections.shuffle(files, random);
        for (int count = 1; count <= files.size(); count++) {
            files.get(count - 1).run();
            int firstBatch = (files.size() + 1) / 2;
            if (count == firstBatch) {
                afterFirstBatch.run();
            }
            if (count == files.size() || (count >= firstBatch && random.nextInt(3) == 0)) {
                provenRefresh("");
            }
        }
    }

    private void assertEqualsUpstream() {
        List<String> expected =
                upstream.sql(ROWS.formatted("customers")).query(String.class).list();
        assertThat(query(ROWS.formatted("$t")))
                .as("-Dhighwater.seed=%d", SEED)
                .hasSizeGreaterThan(10)
                .isEqualTo(expected);
        assertThat(warnings(status())).isEmpty();
    }
}
