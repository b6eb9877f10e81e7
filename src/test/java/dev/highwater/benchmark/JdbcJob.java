package dev.highwater.benchmark;

import dev.highwater.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.SparkLauncher;
import org.postgresql.Driver;

/** {@code src/test/spark/JdbcLoad.java}, compiled against the cluster's own Spark and submitted as Highwater's jobs are. */
final class JdbcJob {

    private final Bench bench;
    private final Path jar;
    private final Path log;

    JdbcJob(Bench bench) throws IOException {
        this.bench = bench;
        this.jar = bench.scratch().resolve("jdbc-load.jar");
        this.log = bench.options().folder().resolve("jdbc-load.log");
        String classes =
                Files.createDirectory(bench.scratch().resolve("jdbc-load")).toString();
        try (Stream<Path> spark = Files.list(TestCluster.home().resolve("jars"))) {
            String classPath = spark.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
            tool("javac", "-proc:none", "-cp", classPath, "-d", classes, "src/test/spark/JdbcLoad.java");
        }
        tool("jar", "--create", "--file", jar.toString(), "-C", classes, ".");
    }

    /** Returns when the rows are in, as a refresh does: neither waits for its application to stop. */
    void load(Lake lake, String table) throws IOException, URISyntaxException {
        String connections = Integer.toString(ManagedTable.PARALLELISM);
        Path driver = Path.of(
                Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Process job = new SparkLauncher(bench.postgres().environment())
                .setSparkHome(TestCluster.home().toString())
                .setMaster(TestCluster.master())
                .setConf("spark.cores.max", connections)
                .addJar(driver.toString())
                .setAppResource(jar.toString())
                .setMainClass("JdbcLoad")
                .addAppArgs(lake.folder().resolve("FullData").toString(), table, connections)
                .redirectError(log.toFile())
                .launch();
        if (job.inputReader().lines().noneMatch("loaded"::equals)) {
            throw new IllegalStateException("The plain Spark job failed. Its log is " + log);
        }
    }

    private static void tool(String name, String... arguments) {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IllegalStateException(name + " failed");
        }
    }
}
