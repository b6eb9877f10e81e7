package dev.highwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.HighwaterApplication;
import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

@DisabledOnOs(OS.WINDOWS)
@ExtendWith(OutputCaptureExtension.class)
class DemoTest {

    @TempDir
    Path scratch;

    /** The demo quietens the log, which the services of other tests share. */
    @AfterEach
    void restoreTheLog() {
        LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
        logging.setLogLevel("dev.highwater", LogLevel.INFO);
        logging.setLogLevel("org.springframework.boot.tomcat.TomcatWebServer", LogLevel.INFO);
    }

    @Test
    void loadsItsLakeAndPrintsCommandsThatWorkAlsoDaysLater(CapturedOutput output) throws Exception {
        Path folder = scratch.resolve("it's a demo");
        for (int daysLater : List.of(0, 3)) {
            Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(daysLater));
            Instant lastHour = clock.instant().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(1));
            try (ConfigurableApplicationContext service = start(folder, clock)) {
                JdbcClient sql = JdbcClient.create(service.getBean(DataSource.class));
                assertThat(sql.sql("SELECT id || ' ' || city FROM demo.customers ORDER BY id")
                                .query(String.class)
                                .list())
                        .containsExactly("1 Lisbon", "2 Tromsø", "3 São Paulo", "5 Cork", "6 Aarhus", "7 Halifax");
                assertThat(sql.sql("SELECT sum(amount) FROM demo.orders")
                                .query(BigDecimal.class)
                                .single())
                        .isEqualByComparingTo("4286.74");
                assertThat(sql.sql("SELECT count(*) FROM demo.fleet GROUP BY tableoid")
                                .query(Integer.class)
                                .list())
                        .containsExactly(5760, 5760, 5760);
                assertThat(sql.sql("SELECT concat_ws(' ', id, price, description) FROM demo.products ORDER BY id")
                                .query(String.class)
                                .list())
                        .containsExactly(
                                "1 21.90 Three strands, 15 metres",
                                "3 95.00 Cast by hand",
                                "4 34.00 Burns for 20 hours");
                assertThat(paste("curl .*/status", output))
                        .contains("\"name\":\"customers\"", "\"rowCount\":6", "\"commit\":1");
                assertThat(Api.json(shell(lastLine("curl .*/explain", output) + " --silent"))
                                .path("versions"))
                        .map(version -> version.at("/row/name").asString() + ", "
                                + version.at("/row/city").asString())
                        .containsExactly(
                                "Breakwater Labs, Bergen", "Breakwater Labs, Tromsø", "Breakwater Marine, Tromsø");
                URI link = URI.create(lastLine("Console", output).replaceFirst("Console +", ""));
                Visitor visitor = new Visitor(link.getPort());
                String home =
                        visitor.get(link.getPath() + "?" + link.getQuery()).redirect();
                assertThat(visitor.get(home).text()).contains("demo 5 tables Succeeded");
                assertThat(sql.sql("SELECT count(*) FROM demo.sales")
                                .query(Integer.class)
                                .single())
                        .isGreaterThan(10_000);
                assertThat(sql.sql("SELECT max(modified) FROM demo.sales")
                                .query(Timestamp.class)
                                .single()
                                .toInstant())
                        .isAfterOrEqualTo(lastHour);
                String sales = URI.create(lastLine("http.*/sales", output)).getPath();
                assertThat(visitor.get(sales + "/bad-rows").expect(200).text()).contains("ninety");
                if (isInstalled("psql")) {
                    assertThat(paste("PGPASSWORD=.*customers ", output)).contains("Gull Point Books");
                    assertThat(paste("PGPASSWORD=.*customers_history", output))
                            .containsSubsequence("Bergen", "Leiden", "Utrecht");
                }
            }
        }
        assertThat(output.getOut().substring(output.getOut().indexOf("Starting Highwater and its demo")))
                .doesNotContain(" INFO ");
        for (String secret : List.of("admin-token", "database-password", "database-superuser-password")) {
            assertThat(output.getAll())
                    .doesNotContain(Files.readString(folder.resolve("home").resolve(secret))
                            .strip());
        }
    }

    private static ConfigurableApplicationContext start(Path folder, Clock clock) {
        return new SpringApplicationBuilder(HighwaterApplication.class)
                .profiles("demo")
                .initializers((GenericApplicationContext context) ->
                        context.registerBean("testClock", Clock.class, () -> clock, bean -> bean.setPrimary(true)))
                .run(
                        "--server.port=0",
                        "--spring.datasource.url=",
                        "--highwater.home=" + folder.resolve("home"),
                        "--highwater.allowed-roots=" + folder.resolve("lake"),
                        "--highwater.demo.lake=" + folder.resolve("lake/demo"));
    }

    /** Runs the last printed line that begins with this pattern. */
    private static String paste(String beginning, CapturedOutput output) throws IOException {
        return shell(lastLine(beginning, output));
    }

    private static String lastLine(String beginning, CapturedOutput output) {
        return output.getOut()
                .lines()
                .map(String::strip)
                .filter(line -> line.matches(beginning + ".*"))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static boolean isInstalled(String program) throws IOException {
        return !shell("command -v " + program).isBlank();
    }

    private static String shell(String line) throws IOException {
        Process process =
                new ProcessBuilder("sh", "-c", line).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }
}
