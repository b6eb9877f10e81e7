package dev.highwater.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.postgresql.PGConnection;

/** A table kept by the scripts that one would write without Highwater. */
final class PlainTable {

    private static final int COPY_BUFFER_BYTES = 1 << 16;
    private static final String VALUES = Sale.NAMES.substring("id,".length());
    private static final String EXCLUDED = VALUES.replaceAll("\\w+", "excluded.$0");
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    private final Postgres postgres;
    private final String name = "plain_" + NUMBERS.incrementAndGet();

    PlainTable(Postgres postgres) {
        this.postgres = postgres;
    }

    /** What plain PostgreSQL makes of the files. */
    static Postgres.Fingerprint rowsOf(Postgres postgres, Lake lake) throws Exception {
        PlainTable plain = new PlainTable(postgres);
        plain.load(lake);
        Postgres.Fingerprint rows = plain.fingerprint();
        plain.drop();
        return rows;
    }

    String name() {
        return name;
    }

    void load(Lake lake) throws Exception {
        load(() -> copySideBySide(lake));
    }

    /** The key is built after the rows have come. */
    void load(Bench.Work filling) throws Exception {
        postgres.execute("create table %s (%s)".formatted(name, Sale.SQL_COLUMNS));
        filling.run();
        postgres.execute("alter table %s add primary key (id)".formatted(name));
    }

    void loadDays(Lake lake, int days) throws Exception {
        postgres.execute("create table %s (%s) partition by range (modified)".formatted(name, Sale.SQL_COLUMNS));
        for (int day = 0; day < days; day++) {
            postgres.execute("create table %s partition of %s for values from ('%s') to ('%s')"
                    .formatted(partition(day), name, Lakes.startOf(day), Lakes.startOf(day + 1)));
        }
        copySideBySide(lake);
    }

    /** Upserts in key order, and gives the planner the statistics with which it deletes through the index. */
    void applyHour(Lake hour) throws IOException, SQLException {
        postgres.execute("""
                begin;
                create temporary table upserts (like %s) on commit drop;
                create temporary table deletes (id bigint, modified timestamptz) on commit drop""".formatted(name));
        copy("upserts", hour.file(Lakes.UPSERTS));
        copy("deletes", hour.file(Lakes.DELETES));
        postgres.execute("""
                insert into %1$s as t select * from upserts order by id
                on conflict (id) do update set (%2$s) = (%3$s) where excluded.modified > t.modified;
                analyze deletes;
                delete from %1$s t using deletes d where t.id = d.id and t.modified <= d.modified;
                commit""".formatted(name, VALUES, EXCLUDED));
    }

    void replaceDay(int day, Lake corrected) throws IOException, SQLException {
        postgres.execute("begin; truncate " + partition(day));
        for (Path file : corrected.files()) {
            copy(partition(day), file);
        }
        postgres.execute("commit");
    }

    Postgres.Fingerprint fingerprint() {
        return postgres.fingerprint(name);
    }

    void drop() {
        postgres.execute("drop table " + name);
    }

    private String partition(int day) {
        return name + "_" + day;
    }

    /** Each connection takes the next file when it is free, and commits once. */
    private void copySideBySide(Lake lake) throws Exception {
        Queue<Path> files = new ConcurrentLinkedDeque<>(lake.files());
        ExecutorService threads =
                Executors.newFixedThreadPool(postgres.connections().size());
        try {
            List<Future<Void>> copies = postgres.connections().stream()
                    .map(connection -> threads.submit(() -> copyAll(connection, files)))
                    .toList();
            for (Future<Void> copy : copies) {
                copy.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private Void copyAll(Connection connection, Queue<Path> files) throws IOException, SQLException {
        connection.setAutoCommit(false);
        for (Path file = files.poll(); file != null; file = files.poll()) {
            copy(connection, name, file);
        }
        connection.commit();
        connection.setAutoCommit(true);
        return null;
    }

    void copy(String table, Path file) throws IOException, SQLException {
        copy(postgres.connections().get(0), table, file);
    }

    private static void copy(Connection connection, String table, Path file) throws IOException, SQLException {
        try (InputStream bytes = Files.newInputStream(file)) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy %s from stdin (format csv, header)".formatted(table), bytes, COPY_BUFFER_BYTES);
        }
    }
}
