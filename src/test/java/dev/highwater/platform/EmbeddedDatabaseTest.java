package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** All tests share one home, whose one row must come through everything that they do to it. */
@DisabledOnOs(OS.WINDOWS)
class EmbeddedDatabaseTest {

    private static final Duration MAX_WAIT = Duration.ofMinutes(2);

    @TempDir
    static Path scratch;

    private static Home home;
    private static Path data;

    @BeforeAll
    static void createOverTheRemainsOfAnInterruptedStart() throws Exception {
        home = new Home(scratch.resolve("it's my home").toString());
        data = home.resolve("postgres/data");
        Path remains = Files.createDirectories(home.resolve("postgres/draft-1"));
        Files.writeString(remains.resolve("postgresql.conf"), "");
        try (Database database = EmbeddedDatabase.start(home)) {
            sql(database.url()).sql("CREATE TABLE kept AS SELECT 'é' AS letter").update();
        }
        assertThat(remains).doesNotExist();
    }

    @AfterEach
    void theRowIsKeptAndTheServerStops() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            assertThat(value(database, "SELECT upper(letter) FROM kept")).isEqualTo("É");
        }
        assertThat(data.resolve("postmaster.pid")).doesNotExist();
    }

    @Test
    void isDurableAndPrivate() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            assertThat(value(database, "SHOW fsync")).isEqualTo("on");
            assertThat(value(database, "SHOW synchronous_commit")).isEqualTo("on");
            assertThat(value(database, "SHOW max_wal_size")).isEqualTo("4GB");
            assertThat(value(database, "SHOW is_superuser")).isEqualTo("off");
            assertThat(value(database, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(pidFile().get(4)).as("the folder of the Unix socket").isEmpty();
            for (String role : List.of("highwater", "postgres")) {
                assertThatThrownBy(() -> new DriverManagerDataSource(database.url(), role, "wrong").getConnection())
                        .hasMessageContaining("password authentication failed");
            }
        }
    }

    @Test
    void keepsItsPortUnlessThatIsTaken() throws Exception {
        int port = portOfAStart();
        assertThat(portOfAStart()).isEqualTo(port);
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(portOfAStart()).isNotEqualTo(taken.getLocalPort());
        }
    }

    @Test
    void refusesASecondServiceAndTakesOverFromAKilledOne() throws Exception {
        Holder first = startHolder();
        ProcessHandle server = server();
        try {
            assertThatThrownBy(() -> EmbeddedDatabase.start(home)).hasMessageContaining("Another Highwater is running");
            sql(first.url()).sql("CREATE TABLE before_kill AS SELECT 1 AS n").update();
        } finally {
            first.kill();
        }
        assertThat(server.isAlive()).isTrue();
        try (Database second = EmbeddedDatabase.start(home)) {
            assertThat(second.url()).isEqualTo(first.url());
            assertThat(server()).isNotEqualTo(server);
            assertThat(value(second, "SELECT n FROM before_kill")).isEqualTo("1");
        }
    }

    @Test
    void recoversWhenTheServerIsKilledToo() throws Exception {
        Holder first = startHolder();
        try {
            sql(first.url()).sql("CREATE TABLE before_crash AS SELECT 1 AS n").update();
        } finally {
            first.kill();
        }
        List<ProcessHandle> processes =
                Stream.concat(Stream.of(server()), server().descendants()).toList();
        processes.forEach(ProcessHandle::destroyForcibly);
        await().atMost(MAX_WAIT)
                .until(() -> processes.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
        try (Database second = EmbeddedDatabase.start(home)) {
            assertThat(value(second, "SELECT n FROM before_crash")).isEqualTo("1");
            assertThat(home.resolve("postgres/server.log")).content().contains("automatic recovery");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void comesBackByItselfWhenTheServerDiesAndLeavesABusyBackendBehind() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            CompletableFuture<?> busy = CompletableFuture.runAsync(() ->
                    sql(database.url()).sql("DO $$ BEGIN LOOP END LOOP; END $$").update());
            Waiting.until(
                    () -> value(database, "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO %'"),
                    "1"::equals);
            ProcessHandle dead = server();

            dead.destroyForcibly();

            await().atMost(MAX_WAIT)
                    .ignoreExceptions()
                    .until(() -> !server().equals(dead)
                            && value(database, "SELECT 1").equals("1"));
            assertThat(busy).failsWithin(MAX_WAIT);
        }
    }

    @Test
    void keepsAReserveAndTellsFromItsLogThatTheDiskWasFull() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            Waiting.until(() -> home.resolve("postgres/reserve").toFile().length(), bytes -> bytes == 48 << 20);
            BooleanSupplier earlier = database.watchForFullDisk();
            assertThat(earlier.getAsBoolean()).isFalse();

            Files.writeString(
                    home.resolve("postgres/server.log"),
                    "2024-03-10 08:15:00.000 UTC [71] PANIC:  could not write to file \"pg_wal/xlogtemp.71\": No space left on device\n",
                    StandardOpenOption.APPEND);

            assertThat(earlier.getAsBoolean()).isTrue();
            assertThat(database.watchForFullDisk().getAsBoolean()).isFalse();
        }
    }

    @Test
    void boundsItsLog() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            sql(database.url())
                    .sql("DO $$ BEGIN RAISE LOG '%', repeat('x', 9000000); END $$")
                    .update();

            Waiting.until(() -> Files.size(home.resolve("postgres/server.log")), bytes -> bytes < 9_000_000);
            assertThat(Files.size(home.resolve("postgres/server.previous.log"))).isGreaterThan(9_000_000);
        }
    }

    @Test
    void leavesAloneAProcessThatInheritedTheServersNumber() throws Exception {
        Process bystander = new ProcessBuilder("cat").start();
        try {
            Files.writeString(data.resolve("postmaster.pid"), bystander.pid() + "\n" + data + "\n");
            EmbeddedDatabase.start(home).close();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void refusesDataOfAnotherVersion() throws Exception {
        assertRefusedWith(data.resolve("PG_VERSION"), "16\n", "is of PostgreSQL 16");
    }

    @Test
    void quotesTheServerWhenThatWillNotStart() throws Exception {
        assertRefusedWith(data.resolve("postgresql.auto.conf"), "no_such_setting = 1\n", "no_such_setting");
    }

    @Test
    void namesTheFileOfAWrongPassword() throws Exception {
        assertRefusedWith(home.resolve("database-superuser-password"), "wrong\n", "database-superuser-password");
    }

    private static void assertRefusedWith(Path file, String content, String message) throws IOException {
        String original = Files.readString(file);
        Files.writeString(file, content);
        try {
            assertThatThrownBy(() -> EmbeddedDatabase.start(home))
                    .isInstanceOf(StartupException.class)
                    .hasMessageContaining(message);
            assertThat(data.resolve("postmaster.pid")).doesNotExist();
        } finally {
            Files.writeString(file, original);
        }
    }

    private record Holder(Process process, String url) {

        /** Through the handle, which does not close the input that the process is waiting on. */
        void kill() throws InterruptedException {
            process.toHandle().destroyForcibly();
            process.waitFor();
        }
    }

    private static Holder startHolder() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DatabaseHolder.class.getName(),
                        home.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String ready = process.inputReader()
                .lines()
                .filter(line -> line.startsWith(DatabaseHolder.READY))
                .findFirst()
                .orElseThrow();
        return new Holder(process, ready.substring(DatabaseHolder.READY.length()));
    }

    private static int portOfAStart() throws Exception {
        try (Database database = EmbeddedDatabase.start(home)) {
            return Integer.parseInt(value(database, "SHOW port"));
        }
    }

    private static List<String> pidFile() throws IOException {
        return Files.readAllLines(data.resolve("postmaster.pid"));
    }

    private static ProcessHandle server() throws IOException {
        return ProcessHandle.of(Long.parseLong(pidFile().get(0))).orElseThrow();
    }

    private static String value(Database database, String query) {
        return sql(database.url()).sql(query).query(String.class).single();
    }

    private static JdbcClient sql(String url) {
        return JdbcClient.create(new DriverManagerDataSource(url, "highwater", home.secret("database-password")));
    }
}
