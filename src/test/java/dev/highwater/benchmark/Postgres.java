package dev.highwater.benchmark;

import static java.util.stream.Collectors.joining;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A database that lasts for one run, on a durable server. Both sides write to it. */
final class Postgres {

    private static final Duration MAX_START_WAIT = Duration.ofMinutes(2);

    /** Checkpoints and vacuums are run between the timings, so that none falls into one by chance. */
    private static final Map<String, String> SETTINGS = new TreeMap<>(Map.of(
            "fsync", "on",
            "synchronous_commit", "on",
            "shared_buffers", "1GB",
            "max_wal_size", "8GB",
            "maintenance_work_mem", "512MB",
            "work_mem", "64MB",
            "checkpoint_timeout", "30min",
            "autovacuum", "off"));

    /** Stands for a table's rows, whatever their order. */
    record Fingerprint(long rows, BigDecimal hash) {}

    private final PGSimpleDataSource database;
    private final List<Connection> connections;
    private final JdbcClient jdbc;

    private Postgres(PGSimpleDataSource database, List<Connection> connections) {
        this.database = database;
        this.connections = connections;
        this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connections.get(0), true));
    }

    static Postgres open(Options options, Path scratch, Cleanup cleanup) throws IOException, SQLException {
        String url = options.url().isEmpty() ? startEmbedded(scratch, cleanup) : options.url();
        JdbcClient server = JdbcClient.create(dataSource(url, options));
        String name = "highwater_benchmark_" + UUID.randomUUID().toString().substring(0, 8);
        server.sql("create database %s encoding 'UTF8' template template0".formatted(name))
                .update();
        cleanup.add(() ->
                server.sql("drop database %s with (force)".formatted(name)).update());

        PGSimpleDataSource database = dataSource(url, options);
        database.setDatabaseName(name);
        Postgres postgres = new Postgres(
                database, List.of(cleanup.add(database.getConnection()), cleanup.add(database.getConnection())));
        if (postgres.setting("fsync").equals("off")
                || postgres.setting("synchronous_commit").equals("off")) {
            throw new IllegalStateException("The benchmark needs a server with fsync and synchronous_commit on");
        }
        postgres.execute("set jit = off");
        return postgres;
    }

    private static String startEmbedded(Path scratch, Cleanup cleanup) throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setDataDirectory(scratch.resolve("postgres"))
                .setRegisterShutdownHook(false)
                .setLocaleConfig("locale", "C")
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setPGStartupWait(MAX_START_WAIT);
        SETTINGS.forEach(builder::setServerConfig);
        return "jdbc:postgresql://127.0.0.1:%d/postgres"
                .formatted(cleanup.add(builder.start()).getPort());
    }

    private static PGSimpleDataSource dataSource(String url, Options options) {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUser(options.username());
        dataSource.setPassword(options.password());
        dataSource.setUrl(url);
        return dataSource;
    }

    /** The variables that point the service at this database. */
    Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL", database.getUrl(),
                "SPRING_DATASOURCE_USERNAME", database.getUser(),
                "SPRING_DATASOURCE_PASSWORD", database.getPassword());
    }

    Map<String, String> libpqEnvironment() {
        return Map.of(
                "PGHOST",
                database.getServerNames()[0],
                "PGPORT",
                Integer.toString(database.getPortNumbers()[0]),
                "PGDATABASE",
                database.getDatabaseName(),
                "PGUSER",
                database.getUser(),
                "PGPASSWORD",
                database.getPassword());
    }

    /** The baselines' two connections, open before any timing as the service's are. {@link #execute} uses the first. */
    List<Connection> connections() {
        return connections;
    }

    void execute(String sql) {
        jdbc.sql(sql).update();
    }

    void vacuum(String table) {
        execute("vacuum analyze " + table);
    }

    /** The table, and its history or feed if it has one. */
    void vacuumWithCompanions(String table) {
        vacuum(text("select concat_ws(', ', '%1$s', to_regclass('%1$s_history'), to_regclass('%1$s_changes'))"
                .formatted(table)));
    }

    /** Leaves nothing of earlier work for the next timing to pay for. */
    void settle() {
        vacuum(text("""
                select string_agg(format('%I.%I', schemaname, tablename), ', ')
                from pg_tables where schemaname in ('highwater', 'highwater_data')"""));
        execute("checkpoint");
    }

    String partitionOf(String table, int day) {
        return text(
                "select cast(cast(tableoid as regclass) as text) from %s where modified >= '%s' and modified < '%s' limit 1"
                        .formatted(table, Lakes.startOf(day), Lakes.startOf(day + 1)));
    }

    Fingerprint fingerprint(String table) {
        return fingerprint(table, Sale.NAMES);
    }

    /** A record's hash is linear in its fields' hashes. Hashed again, the sum also notices values in the wrong row. */
    Fingerprint fingerprint(String table, String columns) {
        return jdbc.sql("select count(*), sum(hashint8extended(hash_record_extended(row(%s), 0), 0)) from %s"
                        .formatted(columns, table))
                .query((row, number) -> new Fingerprint(row.getLong(1), row.getBigDecimal(2)))
                .single();
    }

    void requireRows(String table, Fingerprint expected) {
        requireRows(table, Sale.NAMES, expected);
    }

    void requireRows(String table, String columns, Fingerprint expected) {
        Fingerprint found = fingerprint(table, columns);
        if (found.rows() == 0 || !found.equals(expected)) {
            throw new IllegalStateException("WRONG ROWS: %s has %s, and plain PostgreSQL made %s of the same files"
                    .formatted(table, found, expected));
        }
    }

    /** The server's first process, if it runs on this machine. */
    Optional<ProcessHandle> server() {
        return ProcessHandle.of(Long.parseLong(text("select pg_backend_pid()")))
                .flatMap(ProcessHandle::parent)
                .filter(parent -> parent.info().command().orElse("").endsWith("postgres"));
    }

    String describe() {
        return setting("server_version") + " with "
                + SETTINGS.keySet().stream()
                        .map(name -> "`%s=%s`".formatted(name, setting(name)))
                        .collect(joining(", "));
    }

    private String setting(String name) {
        return text("show " + name);
    }

    private String text(String query) {
        return jdbc.sql(query).query(String.class).single();
    }
}
