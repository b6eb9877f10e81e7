package dev.highwater.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.cli.Ran;
import dev.highwater.testing.Api;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The built jar and the embedded database, from a newcomer's first command to the service. */
class LoadIT {

    private static final Pattern SERVICE_COMMAND = Pattern.compile("(?ms)^  HIGHWATER_ALLOWED.*?^  java -jar .*?$");
    private static final Pattern STARTED = Pattern.compile("The console is at http://127.0.0.1:(\\d+)");

    @TempDir
    Path folder;

    @Test
    void aFolderIsLoadedInTwoRunsAndThenFollowedByThePrintedCommand() throws Exception {
        write("My Exports/sales/a.csv", "item,count", "nail,5");
        write("My Exports/visits/FullData/a.csv", "id,modified", "1,03/04/2024 10:00");

        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Ran first = Ran.fromJar(Map.of("SERVER_PORT", "" + taken.getLocalPort()), folder, "load", "My Exports")
                    .expect(1);
            assertThat(first.out()).startsWith("Found 2 tables").contains("my_exports.visits is not loaded");
            assertThat(first.out() + first.err()).doesNotContain("INFO", "WARN");
        }
        assertThat(folder.resolve(".highwater/postgres/data/postmaster.pid")).doesNotExist();
        assertThat(folder.resolve(".highwater/admin-token")).doesNotExist();

        Path drafts = folder.resolve("my_exports.drafts.yaml");
        Files.writeString(
                drafts,
                Files.readString(drafts)
                        .replace("\n# ", "\n")
                        .replace("type: datetime", "type: datetime, datePattern: dd/MM/yyyy HH:mm"));
        write("My Exports/sales/b.csv", "item,count", "screw,7");
        Ran second = Ran.fromJar(Map.of(), folder, "load", "My Exports", "-f", "my_exports.drafts.yaml")
                .expect(0);
        assertThat(second.out()).contains("my_exports.visits: 1 inserted", "my_exports.sales: 1 inserted");

        write("My Exports/sales/c.csv", "item,count", "bolt,9");
        Path log = folder.resolve("service.log");
        Process service = paste(second.out(), log);
        try {
            Matcher started = Waiting.until(() -> STARTED.matcher(Files.readString(log)), Matcher::find);
            Api api = new Api(Integer.parseInt(started.group(1)), inHome("admin-token"));
            JdbcClient jdbc = JdbcClient.create(new TestDatabase(
                            "jdbc:postgresql://127.0.0.1:%s/highwater".formatted(inHome("database-port")),
                            "highwater",
                            inHome("database-password"))
                    .dataSource());
            assertThat(second.out())
                    .contains("psql -h 127.0.0.1 -p %s -U highwater".formatted(inHome("database-port")));

            assertThat(jdbc.sql("update highwater.source set next_refresh_at = now() where next_refresh_at is not null")
                            .update())
                    .isOne();
            Waiting.until(() -> api.all("/sources/my_exports/tables/sales/rows", 10), rows -> rows.size() == 3);

            assertThat(Ran.fromJar(Map.of(), folder, "load", "My Exports")
                            .expect(3)
                            .err())
                    .contains("already running", "highwater refresh my_exports --wait");
        } finally {
            service.descendants()
                    .filter(process -> process.info().command().orElse("").endsWith("java"))
                    .forEach(ProcessHandle::destroy);
            service.destroy();
            Waiting.until(
                    () -> Files.exists(folder.resolve(".highwater/postgres/data/postmaster.pid")), running -> !running);
        }
    }

    /** In a shell of its own, and in another folder. */
    private Process paste(String output, Path log) throws IOException {
        Matcher command = SERVICE_COMMAND.matcher(output);
        assertThat(command.find()).as(output).isTrue();
        ProcessBuilder builder = Ran.jar(
                Map.of("SERVER_PORT", "0", "JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1"),
                Files.createDirectory(folder.resolve("elsewhere")));
        builder.environment()
                .merge("PATH", System.getProperty("java.home") + "/bin", (path, java) -> java + ":" + path);
        return builder.command("sh", "-c", command.group())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private String inHome(String file) throws IOException {
        return Files.readString(folder.resolve(".highwater").resolve(file)).strip();
    }

    private void write(String path, String... lines) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), List.of(lines));
    }
}
