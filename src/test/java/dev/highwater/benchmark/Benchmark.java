package dev.highwater.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/**
 * Started by {@code mvn -Pbenchmark verify}, or as a main class once the jar is built. {@link Options} lists its system
 * properties. A missed target is only reported; wrong rows end the run with an exception.
 */
public final class Benchmark {

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = Options.fromSystemProperties();
        Report report = new Report(options);
        try (Cleanup cleanup = new Cleanup()) {
            Path scratch = Files.createTempDirectory(Files.createDirectories(options.folder()), "run-");
            cleanup.add(() -> FileSystemUtils.deleteRecursively(scratch));
            Postgres postgres = Postgres.open(options, scratch, cleanup);
            Api api = ServiceProcess.start(options, postgres, scratch, cleanup);
            Bench bench = new Bench(options, new Lakes(options, scratch), postgres, api, report, scratch);

            report.begin();
            FirstLoads.run(bench);
            Layouts.run(bench);
            ShapedLoads.run(bench);
            CloudLoads.run(bench);
            SparkLoads.run(bench);
            HourlyChanges.run(bench);
            Snapshots.run(bench);
            LargeTable.run(bench);
            Rewrites.run(bench);
            FeedAndHistory.run(bench);
            IdleSchedules.run(bench);
            StatusPolling.run(bench);
            DeltaAppends.run(bench);
            IcebergCommits.run(bench);
            Recomputes.run(bench);
            CountlessFiles.run(bench);
            report.end(postgres.describe());
        }
    }
}
