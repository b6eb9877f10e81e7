package dev.highwater.console.setup;

import java.util.function.BiConsumer;

/** A topic of customers as Debezium and a Kafka Connect sink write it. Ada moves, and Grace is deleted. */
final class DebeziumLake {

    private static final String FILE =
            "topics/shop.public.customers/year=2024/month=03/day=%s/hour=%s/shop.public.customers+0+%010d.json";

    private DebeziumLake() {}

    static void write(BiConsumer<String, String[]> file) {
        file.accept(FILE.formatted("08", "22", 0), new String[] {
            event("r", 100, "null", customer(1, "Ada", "London")),
            event("r", 100, "null", customer(2, "Grace", "New York")),
            event("r", 100, "null", customer(3, "Emmy", "Erlangen"))
        });
        file.accept(FILE.formatted("10", "05", 3), new String[] {
            event("u", 900, "null", customer(1, "Ada", "Paris")),
            event("d", 1000, "{\"id\":2,\"name\":null,\"city\":null}", "null")
        });
    }

    private static String customer(int id, String name, String city) {
        return "{\"id\":%d,\"name\":\"%s\",\"city\":\"%s\"}".formatted(id, name, city);
    }

    private static String event(String operation, int position, String before, String after) {
        return """
                {"before":%s,"after":%s,"source":{"connector":"postgresql","name":"shop","ts_ms":1710000000000,\
                "db":"shop","schema":"public","table":"customers","lsn":%d},"op":"%s","ts_ms":1710000000000}""".formatted(before, after, position, operation);
    }
}
