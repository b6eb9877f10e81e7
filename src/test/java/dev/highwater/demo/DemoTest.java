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
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

@DisabledOnOs(OS.WINDOWS)
@ExtendWith(OutputCaptureExtension.class)
class DemoTest {

    @TempDir
    Path scratch;

    @Test
    void loadsItsLakeAndPrintsCommandsThatWorkAlsoOnASecondStart(CapturedOutput output) throws Exception {
        Path folder = scratch.resolve("it's a demo");
        for (int start = 1; start <= 2; start++) {
            try (ConfigurableApplicationContext service = start(folder)) {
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
                assertThat(visitor.get(home).text()).contains("demo 4 tables Succeeded");
                if (isInstalled("psql")) {
                    assertThat(paste("PGPASSWORD=.*customers ", output)).contains("Gull Point Books");
                    assertThat(paste("PGPASSWORD=.*customers_history", output))
                            .containsSubsequence("Bergen", "Leiden", "Utrecht");
                }
            }
        }
        for (String secret : List.of("admin-token", "database-password", "database-superuser-password")) {
            assertThat(output.getAll())
                    .doesNotContain(Files.readString(folder.resolve("home").resolve(secret))
                            .strip());
        }
    }

    private static ConfigurableApplicationContext start(Path folder) {
        return new SpringApplicationBuilder(HighwaterApplication.class)
                .profiles("demo")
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
