package dev.highwater.load.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.highwater.load.FileProgress;
import dev.highwater.load.LoadOrder;
import dev.highwater.load.Loading;
import dev.highwater.load.Progress;
import dev.highwater.model.EngineType;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HashingKey;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.storage.Location;
import dev.highwater.storage.StorageAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

/** What happens before any task runs. In Spark's place is a script that starts no executor. */
class SparkLoadingTest {

    private static final long MIN_BYTES = 100;

    private final Progress progress = new Progress(Clock.systemUTC());
    private final List<FileProgress> readLocally = new ArrayList<>();

    @TempDir
    private Path home;

    @BeforeEach
    void installScript() throws IOException {
        Path script = Files.createDirectory(home.resolve("bin")).resolve("spark-submit");
        assertThat(Files.writeString(script, "#!/bin/sh\nexec cat\n").toFile().setExecutable(true))
                .isTrue();
    }

    @Test
    void belowTheThresholdNoSparkIsNeeded() throws IOException, SQLException {
        List<FileProgress> files = announce(50, 49);

        load(settings("", ""), files);

        assertThat(readLocally).isEqualTo(files);
        assertThat(progress.totals().engine()).isEqualTo(EngineType.LOCAL);
    }

    @Test
    void theThresholdCountsAllFilesOfTheRefreshAndAMissingClusterIsNamed() {
        assertUnavailable(settings("", ""), announce(50, 50).subList(0, 1), "Set HIGHWATER_SPARK_HOME");
    }

    @Test
    void anUnreachableMasterIsNamed() throws IOException {
        String master = "spark://" + Loads.deadAddress() + "," + Loads.deadAddress();

        assertUnavailable(settings(home.toString(), master), announce(MIN_BYTES), master + " cannot be reached");
    }

    @Test
    void theWaitForAnExecutorIsBounded() {
        assertUnavailable(settings(home.toString(), "local"), announce(MIN_BYTES), "HIGHWATER_SPARK_TIMEOUT");
    }

    @Test
    void halfAConfigurationIsRefused() {
        assertThatThrownBy(() -> settings(home.toString(), "")).hasMessageContaining("both");
        assertThatThrownBy(() -> settings(home.resolve("bin").toString(), "local"))
                .hasMessageContaining("bin/spark-submit");
    }

    @Test
    void smallFilesShareTasksAndALargeOneHasItsOwn() {
        assertThat(Batches.of(announce(10, 900, 10, 60, 20), 2))
                .extracting(
                        batch -> batch.stream().map(file -> file.file().bytes()).toList())
                .containsExactly(List.of(900L), List.of(60L, 20L, 10L, 10L));
        assertThat(Batches.of(progress.expect(Collections.nCopies(Batches.MAX_FILES + 1, Loads.ofSize(0))), 1))
                .extracting(List::size)
                .containsExactly(Batches.MAX_FILES, 1);
    }

    private void assertUnavailable(SparkSettings settings, List<FileProgress> files, String message) {
        assertThatThrownBy(() -> load(settings, files))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        HighwaterException.class,
                        e -> assertThat(e.failure().code()).isEqualTo(ErrorCode.SPARK_UNAVAILABLE));
        assertThat(readLocally).isEmpty();
    }

    private List<FileProgress> announce(long... sizes) {
        return progress.expect(LongStream.of(sizes).mapToObj(Loads::ofSize).toList());
    }

    private static SparkSettings settings(String home, String master) {
        return new SparkSettings(home, master, DataSize.ofBytes(MIN_BYTES), Duration.ofSeconds(1), "");
    }

    private void load(SparkSettings settings, List<FileProgress> files) throws IOException, SQLException {
        StorageAccess storage = new StorageAccess(Loads.within(home), new Location.Folder(home), "");
        Loading local = (order, some, same) -> {
            readLocally.addAll(some);
            return List.of();
        };
        try (SparkCluster cluster =
                        new SparkCluster(settings, new HikariDataSource(), task -> new Thread(task).start());
                Loading loading =
                        cluster.loading(new SparkJob(1, "s", "1_1", "test", storage, 2, new Semaphore(2)), local)) {
            loading.load(
                    new LoadOrder(
                            storage.open(),
                            Loads.DESTINATION,
                            List.of(),
                            ErasedKeys.NONE,
                            HashingKey.THROWAWAY,
                            Limits.DEFAULT),
                    files,
                    progress);
        }
    }
}
