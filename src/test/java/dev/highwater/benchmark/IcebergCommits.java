package dev.highwater.benchmark;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import dev.highwater.testing.IcebergWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;

/** An Iceberg table of the usual rows is loaded, and then takes one commit. Each side begins with a new table. */
final class IcebergCommits {

    private static final int MANY_DELETES = 1_000_000;
    private static final String INPUT = """
        {"type": "iceberg", "root": "sales"}""";
    private static final String ITS_DATA_FILES = """
        {"type": "fileset", "format": "parquet", "pattern": "sales/data/{*}.parquet"}""";

    private static final Schema SCHEMA = new Schema(
            required(1, "id", Types.LongType.get()),
            optional(2, "customer", Types.LongType.get()),
            optional(3, "reference", Types.UUIDType.get()),
            optional(4, "name", Types.StringType.get()),
            optional(5, "status", Types.StringType.get()),
            optional(6, "amount", Types.DecimalType.of(12, 2)),
            optional(7, "weight", Types.DoubleType.get()),
            optional(8, "express", Types.BooleanType.get()),
            optional(9, "ordered", Types.DateType.get()),
            optional(10, "modified", Types.TimestampType.withZone()));

    /** The Iceberg table's folder at one time, and the rows that plain PostgreSQL has after the same changes. */
    private record State(Lake lake, Postgres.Fingerprint rows) {}

    private interface Definition {
        ManagedTable of(Lake lake) throws Exception;
    }

    private final Bench bench;
    private final Lake written;
    private final IcebergWriter iceberg;
    private final long firstSnapshot;
    private final State first;

    private IcebergCommits(Bench bench) throws Exception {
        this.bench = bench;
        written = scratchLake();
        iceberg = IcebergWriter.in(written.folder()).withoutHint().create(SCHEMA);
        AppendFiles append = iceberg.table().newAppend();
        bench.lakes()
                .usualFiles()
                .forEach(sales -> iceberg.write(records(sales)).forEach(append::appendFile));
        append.commit();
        firstSnapshot = iceberg.snapshotId();
        first = new State(
                copy(), PlainTable.rowsOf(bench.postgres(), bench.lakes().usual()));
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(
                Scenario.ICEBERG,
                Scenario.ICEBERG_KEYLESS,
                Scenario.ICEBERG_APPEND,
                Scenario.ICEBERG_DELETE,
                Scenario.ICEBERG_DELETE_KEYLESS,
                Scenario.ICEBERG_MILLION,
                Scenario.ICEBERG_MILLION_LOAD)) {
            new IcebergCommits(bench).compare();
        }
    }

    private void compare() throws Exception {
        int onePercent = Math.toIntExact(first.rows().rows() / 100);
        State appended = commit(Lakes.newSales(onePercent).toList(), new long[0]);
        State fewDeleted = commit(List.of(), bench.lakes().randomKeys(onePercent));
        State manyDeleted =
                commit(List.of(), bench.lakes().randomKeys(bench.options().scaled(MANY_DELETES)));

        Definition keyed = lake -> ManagedTable.keyed(bench, lake, INPUT);
        Definition keyless = lake -> ManagedTable.keyless(bench, lake, INPUT);
        Side load = load(keyed, first);
        Side keylessLoad = load(keyless, first);
        bench.compare(
                new Comparison(
                        Scenario.ICEBERG,
                        load,
                        load(lake -> ManagedTable.keyedByTime(bench, lake, ITS_DATA_FILES), first)),
                new Comparison(
                        Scenario.ICEBERG_KEYLESS,
                        keylessLoad,
                        load(lake -> ManagedTable.keyless(bench, lake, ITS_DATA_FILES), first)),
                new Comparison(Scenario.ICEBERG_APPEND, follow(keyed, appended), load),
                new Comparison(Scenario.ICEBERG_DELETE, follow(keyed, fewDeleted), load),
                new Comparison(Scenario.ICEBERG_DELETE_KEYLESS, follow(keyless, fewDeleted), keylessLoad),
                new Comparison(Scenario.ICEBERG_MILLION, follow(keyed, manyDeleted), load),
                new Comparison(Scenario.ICEBERG_MILLION_LOAD, load(keyed, manyDeleted), load));
    }

    private Side load(Definition definition, State state) {
        return new Side(round -> refreshAndDrop(definition.of(state.lake()), state));
    }

    private Side follow(Definition definition, State next) {
        return new Side(round -> {
            ManagedTable table = definition.of(first.lake());
            table.refresh();
            bench.postgres().vacuum(table.name());
            table.receive(next.lake());
            return refreshAndDrop(table, next);
        });
    }

    private double refreshAndDrop(ManagedTable table, State state) throws Exception {
        double seconds = bench.time(table::refresh);
        bench.postgres().requireRows(table.name(), state.rows());
        table.drop();
        return seconds;
    }

    /** One commit on top of the first, which either appends or deletes. */
    private State commit(List<Sale> appended, long[] deleted) throws Exception {
        iceberg.rollBackTo(firstSnapshot);
        if (appended.isEmpty()) {
            iceberg.deleteByEquality(List.of("id"), once(Arrays.stream(deleted).mapToObj(iceberg::row)));
        } else {
            iceberg.append(records(appended.stream()));
        }
        Lake hour = scratchLake();
        hour.writeCsv(Lakes.UPSERTS, appended.stream());
        hour.writeCsv(Lakes.DELETES, "id,modified", Arrays.stream(deleted).mapToObj(id -> id + ",infinity"));
        PlainTable plain = new PlainTable(bench.postgres());
        plain.load(bench.lakes().usual());
        plain.applyHour(hour);
        State state = new State(copy(), plain.fingerprint());
        plain.drop();
        return state;
    }

    private Iterable<Record> records(Stream<Sale> sales) {
        return once(sales.map(sale -> iceberg.row(sale.values().toArray())
                .copy("modified", sale.modified().atOffset(ZoneOffset.UTC))));
    }

    private static Iterable<Record> once(Stream<Record> rows) {
        Iterator<Record> iterator = rows.iterator();
        return () -> iterator;
    }

    private Lake copy() throws IOException {
        written.flush();
        Lake copy = scratchLake();
        written.linkInto(copy.folder());
        return copy;
    }

    private Lake scratchLake() throws IOException {
        return new Lake(Files.createTempDirectory(bench.scratch(), "iceberg-"));
    }
}
