package dev.highwater.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.HighwaterApplication;
import dev.highwater.testing.Api;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A service of its own, whose database shuts it out for a while. */
class OutageTest {

    private static final String ROWS = "highwater_table_rows{source=\"s\",table=\"t\"}";
    private static final String SAMPLE_AGE = "highwater_sample_age_seconds";

    private final TestDatabase database = TestDatabase.create();

    @TempDir
    Path folder;

    @Test
    void readinessFollowsTheDatabaseWhileLivenessAndTheScrapeDoNot() throws SQLException {
        try (ConfigurableApplicationContext service = start();
                Connection other = database.dataSource().getConnection();
                Statement owner = other.createStatement()) {
            int port = service.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
            Api admin = new Api(port);
            Api prometheus = admin.withToken("name: 'prometheus', scopes: ['status']");
            defineTable(admin);
            Waiting.until(() -> Scrape.of(prometheus), series -> series.containsKey(ROWS));
            assertThat(probe(port, "readiness")).isEqualTo(200);

            owner.execute("alter database %s connection limit 0".formatted(other.getCatalog()));
            Waiting.until(
                    () -> {
                        owner.execute("""
                                select pg_terminate_backend(pid) from pg_stat_activity
                                where datname = current_database() and usename = current_user and pid <> pg_backend_pid()""");
                        return probe(port, "readiness");
                    },
                    status -> status == 503);

            assertThat(probe(port, "liveness")).isEqualTo(200);
            assertThat(Waiting.until(() -> Scrape.of(prometheus), series -> series.get(SAMPLE_AGE) > 1))
                    .containsEntry(ROWS, 0.0);

            owner.execute("alter database %s connection limit -1".formatted(other.getCatalog()));
            Waiting.until(() -> probe(port, "readiness"), status -> status == 200);
            Waiting.until(() -> Scrape.of(prometheus), series -> series.get(SAMPLE_AGE) < 1);
        }
    }

    /** The status that a request without a token gets. */
    private static int probe(int port, String name) {
        return new Api(port, "")
                .callAtRoot("GET", "/actuator/health/" + name, null)
                .status();
    }

    private void defineTable(Api api) {
        var source = Api.json("{storage: {type: 'folder'}, schedule: {enabled: false}}");
        source.withObject("storage").put("path", folder.toString());
        api.put("/sources/s", source).expect(201);
        api.put(
                        "/sources/s/tables/t",
                        "{input: {type: 'fileset', pattern: '{*}.csv', format: 'csv'}, columns: [{name: 'id', type: 'integer'}]}")
                .expect(201);
    }

    private ConfigurableApplicationContext start() {
        return new SpringApplicationBuilder(HighwaterApplication.class)
                .run(
                        "--server.port=0",
                        "--highwater.home=" + folder.resolve("home"),
                        "--highwater.allowed-roots=" + folder,
                        "--highwater.admin-token=" + Api.TOKEN,
                        "--highwater.metrics.interval=100ms",
                        "--spring.datasource.url=" + database.url(),
                        "--spring.datasource.username=" + database.username(),
                        "--spring.datasource.password=" + database.password(),
                        "--spring.datasource.hikari.connection-timeout=1000");
    }
}
