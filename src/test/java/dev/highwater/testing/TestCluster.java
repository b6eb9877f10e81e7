package dev.highwater.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The Spark cluster that {@code .ci/spark} starts, and names in the environment. */
public final class TestCluster {

    public static final String MASTER_VARIABLE = "HIGHWATER_TEST_SPARK_MASTER";

    private TestCluster() {}

    public static boolean isRunning() {
        return master() != null;
    }

    public static String master() {
        return System.getenv(MASTER_VARIABLE);
    }

    /** The address of the master's web page. */
    public static String page() {
        return System.getenv("HIGHWATER_TEST_SPARK_PAGE");
    }

    /** Also holds the logs, the workers' folders, and the folder {@code events}. */
    public static Path home() {
        return Path.of(System.getenv("HIGHWATER_TEST_SPARK_HOME"));
    }

    /** Replaces {@code spark-defaults.conf}, for the applications that start from now on. */
    public static void configure(String... settings) throws IOException {
        Files.write(
                home().resolve("conf/spark-defaults.conf"),
                Stream.concat(Stream.of("spark.driver.host 127.0.0.1"), Stream.of(settings))
                        .toList());
    }

    /** A worker also has a dead child, left from the script that started it. */
    public static List<ProcessHandle> executors() throws IOException {
        return Stream.concat(worker(1).children(), worker(2).children())
                .filter(child -> child.info().command().isPresent())
                .toList();
    }

    private static ProcessHandle worker(int number) throws IOException {
        String pid = Files.readString(home().resolve("worker-" + number + ".pid"));
        return ProcessHandle.of(Long.parseLong(pid.strip())).orElseThrow();
    }
}
