package dev.highwater.fuzz;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has Jazzer try each target in a process of its own, whose heap is small enough to show a careless allocation. */
public final class Fuzzer {

    private static final Path FOLDER = Path.of("target", "fuzz");

    /** Jazzer reads every class that it is given before it starts, so it gets only what the targets need. */
    private static final Pattern LIBRARIES = Pattern.compile(
            "jazzer|assertj|parquet|jackson-(core|databind|annotations)|slf4j-api|fastdoubleparser|jts-core"
                    + "|commons-(compress|io)|snappy|zstd|aircompressor|brotli|avro|xz");

    private static Target target;
    private static Path scratch;

    private Fuzzer() {}

    /** Takes the seconds for each target, and the targets' names with commas, or {@code all}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<Target> chosen = arguments[1].equals("all")
                ? Target.ALL
                : Stream.of(arguments[1].split(",", -1)).map(Target::named).toList();
        List<String> failed = new ArrayList<>();
        for (Target each : chosen) {
            if (!passes(each, Integer.parseInt(arguments[0]))) {
                failed.add(each.name());
            }
        }
        if (!failed.isEmpty()) {
            throw new AssertionError("There are findings for %s under %s".formatted(failed, FOLDER));
        }
    }

    /** Jazzer calls this once, and the next for each input. */
    public static void fuzzerInitialize(String[] arguments) {
        target = Target.named(arguments[0]);
        scratch = FOLDER.resolve(target.name()).resolve("scratch").toAbsolutePath();
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        target.check(input, scratch);
    }

    private static boolean passes(Target tried, int seconds) throws IOException, InterruptedException {
        Path home = FOLDER.resolve(tried.name());
        Path corpus = Files.createDirectories(home.resolve("corpus"));
        List<byte[]> seeds = tried.seeds(Files.createDirectories(home.resolve("scratch")));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .filter(entry -> !entry.endsWith(".jar")
                                        || LIBRARIES.matcher(entry).find())
                                .collect(joining(File.pathSeparator)),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Fuzzer.class.getName(),
                        "--target_args=" + tried.name(),
                        "--instrumentation_includes=dev.highwater.**:org.apache.parquet.**:shaded.parquet.org.apache.thrift.**",
                        "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
                        "--reproducer_path=" + home.resolve("scratch"),
                        "-artifact_prefix=" + home + "/",
                        "-max_total_time=" + seconds,
                        "-max_len=8192",
                        "-timeout=20",
                        corpus.toString())
                .inheritIO()
                .start();
        return jazzer.waitFor() == 0;
    }
}
