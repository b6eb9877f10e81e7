package dev.highwater.platform;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A durable PostgreSQL in the home folder, which runs for as long as the service does. */
final class EmbeddedDatabase implements Database {

    private static final Logger log = LoggerFactory.getLogger(EmbeddedDatabase.class);

    /** Of the database, and of the role that owns it and is no superuser. */
    private static final String NAME = "highwater";

    private static final String FOLDER = "postgres";
    private static final String LOCK_FILE = "lock";
    private static final String PASSWORD_FILE = "database-password";
    private static final String SUPERUSER_PASSWORD_FILE = "database-superuser-password";
    private static final String PORT_FILE = "database-port";
    private static final int FIRST_PORT = 15432;
    private static final String INVALID_PASSWORD = "28P01";
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    private final Home home;
    private final FileChannel lock;
    private final Cluster cluster;
    private final Reserve reserve;
    private final int port;
    private final Chore supervision = new Chore("keep the embedded database running", BETWEEN_LOOKS, this::supervise);

    private EmbeddedDatabase(Home home, FileChannel lock, Cluster cluster, Reserve reserve, int port) {
        this.home = home;
        this.lock = lock;
        this.cluster = cluster;
        this.reserve = reserve;
        this.port = port;
    }

    static EmbeddedDatabase start(Home home) throws IOException, SQLException {
        Path folder = home.privateFolder(FOLDER);
        FileChannel lock =
                FileChannel.open(folder.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new StartupException(
                        "Another Highwater is running on the embedded database in %s.".formatted(home),
                        "Stop it first, or give this one a HIGHWATER_HOME of its own.");
            }
            Reserve reserve = new Reserve(folder.resolve("reserve"));
            reserve.giveUpIfTheDiskIsFull();
            Cluster cluster = new Cluster(folder, Programs.install(folder));
            if (!cluster.exists()) {
                log.info("Creating the embedded database in {}", folder);
                home.secret(SUPERUSER_PASSWORD_FILE);
                cluster.create(home.resolve(SUPERUSER_PASSWORD_FILE));
            }
            cluster.checkVersion();
            cluster.stopOrphan();
            EmbeddedDatabase database = new EmbeddedDatabase(home, lock, cluster, reserve, choosePort(home));
            database.open();
            return database;
        } catch (IOException | SQLException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    static boolean isLocked(Path home) {
        try (FileChannel lock = FileChannel.open(home.resolve(FOLDER).resolve(LOCK_FILE), StandardOpenOption.WRITE)) {
            return lock.tryLock() == null;
        } catch (IOException neverStarted) {
            return false;
        }
    }

    /** The port of the last start, so that saved connections keep working, or else any that is free. */
    private static int choosePort(Home home) throws IOException {
        Path file = home.resolve(PORT_FILE);
        String last = Files.exists(file) ? Files.readString(file).strip() : "";
        int wanted = last.matches("[0-9]{1,5}") ? Integer.parseInt(last) : FIRST_PORT;
        int port;
        try {
            port = bind(wanted);
        } catch (IOException | IllegalArgumentException unavailable) {
            port = bind(0);
            log.warn("Port {} is not available, so the embedded database moves to {}", wanted, port);
        }
        home.write(PORT_FILE, port + "\n");
        return port;
    }

    private static int bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void open() throws IOException, SQLException {
        cluster.beginNewLog();
        cluster.start(port);
        try {
            provision();
        } catch (SQLException | RuntimeException e) {
            cluster.stop();
            throw e;
        }
        log.info(
                "The embedded database is at {}, for the role {} with the password in {}",
                url(),
                NAME,
                home.resolve(PASSWORD_FILE));
        supervision.start();
    }

    /** PostgreSQL gets over the crash of any of its processes by itself, except that of the first. */
    private synchronized void supervise() throws IOException {
        if (!supervision.isRunning()) {
            return;
        }
        if (cluster.isRunning()) {
            cluster.boundLog();
            reserve.layInIfThereIsRoom();
        } else {
            reserve.giveUpIfTheDiskIsFull();
            cluster.start(port);
            log.warn("The embedded database had stopped, and has been started again");
        }
    }

    /** Runs at every start, so that it finishes whatever an interrupted start left undone. */
    private void provision() throws SQLException {
        try (Connection connection = connectAsSuperuser();
                Statement statement = connection.createStatement()) {
            if (!finds(statement, "SELECT FROM pg_roles WHERE rolname = '" + NAME + "'")) {
                statement.execute("CREATE ROLE " + NAME + " LOGIN");
            }
            connection
                    .unwrap(PGConnection.class)
                    .alterUserPassword(NAME, password().toCharArray(), "scram-sha-256");
            if (!finds(statement, "SELECT FROM pg_database WHERE datname = '" + NAME + "'")) {
                statement.execute("CREATE DATABASE " + NAME + " OWNER " + NAME);
            }
        }
    }

    private Connection connectAsSuperuser() throws SQLException {
        try {
            return DriverManager.getConnection(
                    urlOf("postgres"), Cluster.SUPERUSER, home.secret(SUPERUSER_PASSWORD_FILE));
        } catch (SQLException e) {
            if (INVALID_PASSWORD.equals(e.getSQLState())) {
                throw new StartupException(
                        "The embedded database does not accept the password in "
                                + home.resolve(SUPERUSER_PASSWORD_FILE),
                        "Put the password of its role postgres into that file, from a backup if need be. The data is untouched.",
                        e);
            }
            throw e;
        }
    }

    private static boolean finds(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            return rows.next();
        }
    }

    private String urlOf(String database) {
        return "jdbc:postgresql://%s:%d/%s".formatted(Cluster.HOST, port, database);
    }

    @Override
    public String url() {
        return urlOf(NAME);
    }

    @Override
    public String username() {
        return NAME;
    }

    @Override
    public String password() {
        return home.secret(PASSWORD_FILE);
    }

    @Override
    public Optional<Path> passwordFile() {
        return Optional.of(home.resolve(PASSWORD_FILE));
    }

    @Override
    public BooleanSupplier watchForFullDisk() {
        return cluster.watchForFullDisk();
    }

    /** Until a checkpoint, the log cannot be reused, and a recovery would need room to replay what has been dropped. */
    @Override
    public void tidyAfterFullDisk() {
        try (Connection connection = connectAsSuperuser();
                Statement statement = connection.createStatement()) {
            statement.execute("CHECKPOINT");
        } catch (SQLException | StartupException e) {
            log.warn("Could not checkpoint the embedded database: {}", e.getMessage());
        }
    }

    @Override
    public synchronized void close() throws IOException {

        supervision.stop();
        try (lock) {
            cluster.stop();
        }
    }
}
