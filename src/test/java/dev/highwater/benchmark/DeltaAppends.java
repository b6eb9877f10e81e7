package dev.highwater.benchmark;

import static dev.highwater.testing.DeltaWriter.field;

import dev.highwater.testing.DeltaWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;

/** A Delta table of the usual rows is loaded, and then takes one commit of new rows. Each round does both anew. */
final class DeltaAppends {

    private static final int ROWS_FOR_EACH_APPENDED = 100;

    private static final String SCHEMA = DeltaWriter.struct(
            field("id", "long"),
            field("customer", "long"),
            field("reference", "binary"),
            field("name", "string"),
            field("status", "string"),
            field("amount", "decimal(12,2)"),
            field("weight", "double"),
            field("express", "boolean"),
            field("ordered", "date"),
            field("modified", "timestamp"));

    private final Bench bench;
    private final Lake loaded;
    private final Lake appended;
    private final Postgres.Fingerprint expectedFirst;
    private final Postgres.Fingerprint expectedAfterwards;
    private ManagedTable table;

    private DeltaAppends(Bench bench) throws Exception {
        this.bench = bench;
        PlainTable plain = new PlainTable(bench.postgres());
        plain.load(bench.lakes().usual());
        expectedFirst = plain.fingerprint();
        long newRows = expectedFirst.rows() / ROWS_FOR_EACH_APPENDED;
        Lake hour = scratchLake();
        hour.writeCsv(Lakes.UPSERTS, Lakes.newSales(newRows));
        hour.writeCsv(Lakes.DELETES, "id,modified", Stream.empty());
        plain.applyHour(hour);
        expectedAfterwards = plain.fingerprint();
        plain.drop();

        loaded = scratchLake();
        bench.lakes().parquet().linkInto(loaded.folder());
        DeltaWriter log = new DeltaWriter(loaded.folder()).features().schema(SCHEMA);
        loaded.files().forEach(file -> log.add(log.describe(file)));
        log.commit();

        appended = scratchLake();
        appended.writeParquet("appended.parquet", Lakes.newSales(newRows));
        DeltaWriter next = new DeltaWriter(appended.folder(), 1);
        next.add(next.describe(appended.file("appended.parquet"))).commit();
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.DELTA)) {
            DeltaAppends appends = new DeltaAppends(bench);
            bench.compare(new Comparison(
                    Scenario.DELTA, new Side(round -> appends.append()), new Side(round -> appends.load())));
        }
    }

    private double load() throws Exception {
        table = ManagedTable.delta(bench, loaded);
        double seconds = bench.time(table::refresh);
        bench.postgres().requireRows(table.name(), expectedFirst);
        return seconds;
    }

    private double append() throws Exception {
        bench.postgres().vacuum(table.name());
        table.receive(appended);
        double seconds = bench.time(table::refresh);
        bench.postgres().requireRows(table.name(), expectedAfterwards);
        table.drop();
        return seconds;
    }

    private Lake scratchLake() throws IOException {
        return new Lake(Files.createTempDirectory(bench.scratch(), "delta-"));
    }
}
