package dev.highwater.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Writes the changes of a table of products, as Debezium sends them and a Kafka Connect sink files them by the hour. */
record DemoChangeLog(Instant openHour) {

    /** Within the lake. */
    static final String FOLDER = "topics";

    private static final String TOPIC = "shop.public.products";
    private static final String UNCHANGED = "__debezium_unavailable_value";
    private static final String NOTHING = "null";
    private static final DateTimeFormatter HOUR_FOLDER = DateTimeFormatter.ofPattern(
                    "'year='yyyy/'month='MM/'day='dd/'hour='HH", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    void write(Path topics) throws IOException {
        file(
                topics,
                24,
                0,
                event("r", 1000, 24, NOTHING, product(1, "Mooring rope", "24.90", "Three strands, 15 metres")),
                event("r", 1000, 24, NOTHING, product(2, "Tide table", "6.50", "For the North Sea")),
                event("r", 1000, 24, NOTHING, product(3, "Brass bell", "89.00", "Cast by hand")));
        String cheaperRope =
                event("u", 1080, 3, NOTHING, product(1, "Mooring rope", "21.90", "Three strands, 15 metres"));
        file(
                topics,
                3,
                3,
                event("c", 1040, 3, NOTHING, product(4, "Storm lantern", "34.00", "Burns for 20 hours")),
                cheaperRope);
        // A tombstone follows the delete.
        file(topics, 2, 6, event("d", 1160, 2, "{\"id\":2}", NOTHING), NOTHING);
        // After a restart the connector repeats an event. A large value that has not changed is not sent again.
        file(topics, 1, 8, cheaperRope, event("u", 1200, 1, NOTHING, product(3, "Brass bell", "95.00", UNCHANGED)));
    }

    /** A change to a product that has since been deleted, and must stay so. */
    void addLateFile(Path topics) throws IOException {
        file(topics, 3, 5, event("u", 1120, 3, NOTHING, product(2, "Tide table", "7.00", "For the North Sea")));
    }

    private void file(Path topics, int hoursAgo, int offset, String... events) throws IOException {
        Path folder = Files.createDirectories(topics.resolve(TOPIC).resolve(HOUR_FOLDER.format(ago(hoursAgo))));
        Files.write(folder.resolve(String.format(Locale.ROOT, "%s+0+%010d.json", TOPIC, offset)), List.of(events));
    }

    private String event(String operation, long position, int hoursAgo, String before, String after) {
        return String.format(
                Locale.ROOT,
                """
                {"before":%s,"after":%s,"source":{"connector":"postgresql","name":"shop","ts_ms":%d,"snapshot":"%b",\
                "db":"shop","schema":"public","table":"products","lsn":%d},"op":"%s","ts_ms":%3$d}""",
                before,
                after,
                ago(hoursAgo).toEpochMilli(),
                operation.equals("r"),
                position,
                operation);
    }

    private static String product(int id, String name, String price, String description) {
        return "{\"id\":%s,\"name\":\"%s\",\"price\":\"%s\",\"description\":\"%s\"}"
                .formatted(id, name, price, description);
    }

    private Instant ago(int hours) {
        return openHour.minus(hours, ChronoUnit.HOURS);
    }
}
