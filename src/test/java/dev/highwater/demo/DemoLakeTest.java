package dev.highwater.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoLakeTest {

    private static final Instant NOW = Instant.parse("2024-05-15T09:30:00Z");
    private static final Instant FIRST_HOUR = Instant.parse("2024-04-10T00:00:00Z");
    private static final List<Instant> GAP =
            hours(Instant.parse("2024-05-11T04:00:00Z"), Instant.parse("2024-05-11T11:00:00Z"));

    private Path lake;

    @BeforeEach
    void nameTheLake(@TempDir Path scratch) {
        lake = scratch.resolve("demo");
    }

    @Test
    void aLaterStartAddsTheHoursSinceAndKeepsEveryFileAndTheGap() throws IOException {
        assertThat(new DemoLake(lake, NOW).create()).isTrue();
        assertThat(hoursWithoutSales(NOW)).isEqualTo(GAP);
        Files.writeString(lake.resolve("sales/IncrementalData/2024/05/15/08/Upserts/changes.csv"), "edited");
        Map<Path, byte[]> before = files();

        Instant later = NOW.plus(Duration.ofDays(3));
        assertThat(new DemoLake(lake, later).create()).isFalse();

        assertThat(hoursWithoutSales(later)).isEqualTo(GAP);
        before.forEach((file, content) -> assertThat(file).hasBinaryContent(content));
    }

    @Test
    void aLakeOfAnEarlierVersionGainsWhatItLacks() throws IOException {
        Path customers = lake.resolve("customers/FullData/customers.csv");
        DemoLake.csv(customers, List.of("id"));

        assertThat(new DemoLake(lake, NOW).create()).isFalse();

        assertThat(customers).hasContent("id");
        assertThat(lake.resolve("topics")).isNotEmptyDirectory();
        assertThat(hoursWithoutSales(NOW)).isEqualTo(GAP);
    }

    private List<Instant> hoursWithoutSales(Instant now) {
        return hours(FIRST_HOUR, now.minus(Duration.ofHours(1))).stream()
                .filter(hour -> Files.notExists(
                        DemoLake.hourFolder(lake.resolve("sales"), hour).resolve("Upserts/changes.csv")))
                .toList();
    }

    private static List<Instant> hours(Instant from, Instant until) {
        return Stream.iterate(from, hour -> hour.isBefore(until), hour -> hour.plus(Duration.ofHours(1)))
                .toList();
    }

    private Map<Path, byte[]> files() throws IOException {
        Map<Path, byte[]> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(lake)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readAllBytes(file));
            }
        }
        return contents;
    }
}
