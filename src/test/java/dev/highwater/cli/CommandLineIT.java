package dev.highwater.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The built jar as a service, and as each command that talks to one, in a folder outside the checkout. */
class CommandLineIT {

    private static final Pattern STARTED = Pattern.compile("Tomcat started on port (\\d+)");

    private final TestDatabase database = TestDatabase.create();
    private final Map<String, String> environment = new HashMap<>();
    private Process service;

    @TempDir
    Path folder;

    @BeforeEach
    void startService() throws IOException {
        Path log = folder.resolve("service.log");
        service = Ran.jar(
                        Map.of(
                                "SPRING_DATASOURCE_URL", database.url(),
                                "SPRING_DATASOURCE_USERNAME", database.username(),
                                "SPRING_DATASOURCE_PASSWORD", database.password(),
                                "HIGHWATER_ADMIN_TOKEN", Api.TOKEN),
                        folder,
                        "--server.port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Matcher started = Waiting.until(() -> STARTED.matcher(Files.readString(log)), Matcher::find);
        environment.put("HIGHWATER_URL", "http://127.0.0.1:" + started.group(1));
        environment.put("HIGHWATER_TOKEN", Api.TOKEN);
    }

    @AfterEach
    void stopService() {
        service.destroy();
        service.onExit().join();
    }

    @Test
    void aLakeGoesFromDiscoveryThroughFilesToAVerifiedTable() throws Exception {
        write(
                "lake/orders/FullData/a.csv",
                "id,city,modified\n1,Évora,2024-01-01T00:00:00Z\n2,Cork,2024-01-02T00:00:00Z\n");
        write("git/shop.yaml", """
                source:
                  name: shop
                  storage: {type: folder, path: "${LAKE}"}
                  schedule: {enabled: false}
                """);
        environment.put("LAKE", folder.resolve("lake").toString());
        highwater(0, "apply", "-f", "git");

        write("git/tables.yaml", highwater(0, "discover", "shop").out());
        assertThat(highwater(4, "plan", "-f", "git", "--exit-code").out()).contains("+ table shop.orders");
        highwater(0, "apply", "-f", "git");
        highwater(0, "refresh", "shop", "--wait");

        JdbcClient jdbc = JdbcClient.create(database.dataSource());
        assertThat(jdbc.sql("select city from shop.orders order by id")
                        .query(String.class)
                        .list())
                .containsExactly("Évora", "Cork");
        assertThat(highwater(0, "status").out()).containsPattern("orders +succeeded +2 ");
        write("exported.yaml", highwater(0, "export").out());
        highwater(0, "plan", "-f", "exported.yaml", "--exit-code");

        highwater(0, "verify", "shop");
        jdbc.sql("update shop.orders set city = 'Faro' where id = 1").update();
        highwater(1, "verify", "shop");
        write(
                "lake/orders/IncrementalData/2024/01/03/00/Upserts/a.csv",
                "id,city,modified\nx,Bern,2024-01-03T00:00:00Z\n");
        assertThat(highwater(1, "refresh", "shop", "orders", "--wait").out()).contains("BAD_ROW");
        assertThat(Api.json(highwater(0, "schema").out()).has("$schema")).isTrue();
    }

    /** Also sees that the command has loaded nothing of Spring but the jar's launcher. */
    private Ran highwater(int status, String... args) throws IOException, InterruptedException {
        environment.put("JDK_JAVA_OPTIONS", "-Xlog:class+load:classes.log:none:filecount=0");
        Ran ran = Ran.fromJar(environment, folder, args).expect(status);
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.startsWith(Commands.class.getName()))
                .filteredOn(line -> line.startsWith("org.springframework."))
                .allMatch(line -> line.startsWith("org.springframework.boot.loader."));
        Files.delete(folder.resolve("classes.log"));
        return ran;
    }

    private void write(String path, String content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), content);
    }
}
