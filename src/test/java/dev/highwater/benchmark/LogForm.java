package dev.highwater.benchmark;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A way to write the benchmark's changes as a change log. */
enum LogForm {
    /** As AWS DMS writes it: the operation comes first, and files and lines are the order. */
    CSV("""
        "format": "csv", "operation": {"field": "op", "upsert": ["U"], "delete": ["D"]}""") {
        @Override
        void writeInitial(Lake lake, String path, Stream<Sale> rows) {
            lake.writeCsv(path, rows);
        }

        @Override
        void writeChanges(Lake lake, String path, long position, List<Sale> upserts, List<Sale> deletes) {
            lake.writeCsv(
                    path,
                    "op," + Sale.NAMES,
                    Stream.concat(
                            upserts.stream().map(sale -> "U," + sale.toCsv()),
                            deletes.stream().map(sale -> "D," + sale.id() + ",,,,,,,,,")));
        }
    },

    /** The envelope of Debezium's connector for PostgreSQL, without a schema in each line. */
    DEBEZIUM("""
        "format": "json", "operation": {"field": "op", "upsert": ["u", "r"], "delete": ["d"], "truncate": ["t"]},
        "row": "after", "deletedRow": "before", "orderBy": [{"field": "/source/lsn", "type": "integer"}],
        "unchanged": "__debezium_unavailable_value\"""") {
        private static final String EVENT = """
            {"before":%s,"after":%s,"source":{"version":"3.7.1.Final","connector":"postgresql","name":"shop","ts_ms":%4$d,\
            "snapshot":"false","db":"shop","sequence":"[\\"%5$d\\",\\"%5$d\\"]","ts_us":%4$d000,"ts_ns":%4$d000000,"schema":"public",\
            "table":"sales","txId":700,"lsn":%5$d,"xmin":null},"transaction":null,"op":"%3$s","ts_ms":%4$d,"ts_us":%4$d000,\
            "ts_ns":%4$d000000}""";

        @Override
        void writeInitial(Lake lake, String path, Stream<Sale> rows) {
            lake.writeLines(path, rows.map(sale -> event("r", sale, 0)));
        }

        @Override
        void writeChanges(Lake lake, String path, long position, List<Sale> upserts, List<Sale> deletes) {
            AtomicLong next = new AtomicLong(position);
            lake.writeLines(
                    path,
                    Stream.concat(
                            upserts.stream().map(sale -> event("u", sale, next.getAndIncrement())),
                            deletes.stream().map(sale -> event("d", sale, next.getAndIncrement()))));
        }

        private static String event(String op, Sale sale, long position) {
            boolean deletes = op.equals("d");
            return EVENT.formatted(
                    deletes ? "{\"id\":" + sale.id() + "}" : null,
                    deletes ? null : sale.toJson(),
                    op,
                    sale.modified().toEpochMilli(),
                    position);
        }
    };

    private final String fields;

    LogForm(String fields) {
        this.fields = fields;
    }

    /** For files that lie where those of hourly input do. */
    static String input(String fields) {
        return """
            {"type": "changes", "initial": "sales/FullData/{*}",
             "pattern": "sales/IncrementalData/{at:yyyy}/{at:MM}/{at:dd}/{at:HH}/{**}", %s}""".formatted(fields);
    }

    String input() {
        return input(fields);
    }

    abstract void writeInitial(Lake lake, String path, Stream<Sale> rows);

    /** The position is that of the first change in the upstream log. */
    abstract void writeChanges(Lake lake, String path, long position, List<Sale> upserts, List<Sale> deletes);
}
