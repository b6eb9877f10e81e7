package dev.highwater.benchmark;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The system properties, each under {@code benchmark.}.
 *
 * @param scenarios names separated by commas; all of them by default
 * @param scale multiplies the numbers of rows, and that of the many small files
 * @param repetitions measured runs of each side, after the warm-up
 * @param dayRows rows in each day of the file sets, before scaling
 * @param folder keeps the generated lakes between runs; the embedded server's data lies there during one
 * @param jvmOptions further options of the service's JVM, separated by spaces
 * @param url of a server of one's own, whose role may create a database and run {@code CHECKPOINT}; empty for the
 *     embedded one
 */
record Options(
        Set<Scenario> scenarios,
        double scale,
        int repetitions,
        int dayRows,
        Path folder,
        Path jar,
        List<String> jvmOptions,
        String url,
        String username,
        String password) {

    /** Below this, an hour would have no delete. */
    private static final double MIN_SCALE = 0.001;

    Options {
        if (!(scale >= MIN_SCALE) || repetitions < 1 || dayRows < 1) {
            throw new IllegalArgumentException(
                    "benchmark.scale must be at least %s, and benchmark.repetitions and benchmark.dayRows at least 1"
                            .formatted(MIN_SCALE));
        }
    }

    static Options fromSystemProperties() {
        List<Scenario> named = split(property("scenarios", ""), ",").stream()
                .map(Scenario::named)
                .toList();
        return new Options(
                named.isEmpty() ? EnumSet.allOf(Scenario.class) : EnumSet.copyOf(named),
                Double.parseDouble(property("scale", "1")),
                Integer.parseInt(property("repetitions", "3")),
                Integer.parseInt(property("dayRows", "20000")),
                Path.of(property("folder", "target/benchmark")).toAbsolutePath(),
                Path.of(property("jar", "target/highwater.jar")).toAbsolutePath(),
                split(property("jvmOptions", ""), "\\s+"),
                property("url", ""),
                property("username", "postgres"),
                property("password", ""));
    }

    int scaled(int count) {
        return Math.toIntExact(Math.max(1, Math.round(count * scale)));
    }

    @Override
    public String toString() {
        return "benchmark options";
    }

    private static String property(String name, String standard) {
        return System.getProperty("benchmark." + name, standard);
    }

    private static List<String> split(String text, String separator) {
        return Arrays.stream(text.split(separator))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }
}
