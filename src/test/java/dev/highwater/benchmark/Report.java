package dev.highwater.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints the results as Markdown, each row as soon as it is known. */
final class Report {

    private final Options options;
    private final List<List<String>> appendix = new ArrayList<>();
    private final Stopwatch wholeRun = Stopwatch.start();

    Report(Options options) {
        this.options = options;
    }

    void begin() {
        System.out.println();
        row("Work", "Baseline", "Highwater, seconds", "Baseline, seconds", "Ratio", "Target", "Result");
        row("---", "---", "---:", "---:", "---:", "---:", "---");
    }

    void add(Scenario scenario, Timings work, Timings baseline) {
        double ratio = work.median() / baseline.median();
        row(
                scenario.work,
                scenario.baseline,
                work.toString(),
                baseline.toString(),
                String.format(Locale.ROOT, "%.2fx", ratio),
                target(scenario, "x"),
                result(scenario, ratio));
    }

    void add(Scenario scenario, Timings work) {
        row(scenario.work, "", work.toString(), "", "", target(scenario, " s"), result(scenario, work.median()));
    }

    /** Adds a row to a second table, which follows the first. */
    void append(String... cells) {
        appendix.add(List.of(cells));
    }

    void end(String postgres) throws IOException {
        if (!appendix.isEmpty()) {
            System.out.println();
            appendix.forEach(cells -> row(cells.toArray(String[]::new)));
        }
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        System.out.println();
        fact("Times: the median, with the least and the greatest. Repetitions: %d.", options.repetitions());
        if (options.scale() != 1) {
            fact("Scale: %s of the stated rows. The targets are meant for scale 1.", options.scale());
        }
        fact(
                "File sets: %,d rows a day. Pollers pause for %d ms.",
                options.scaled(options.dayRows()), StatusPolling.PAUSE.toMillis());
        fact(
                "Hardware: %d cores of %s, %.0f GiB of memory.",
                system.getAvailableProcessors(), processor(), system.getTotalMemorySize() / Math.pow(2, 30));
        fact("System: %s %s on %s.", system.getName(), system.getVersion(), system.getArch());
        fact(
                "Java: %s, the service with `%s`.",
                Runtime.version(), (ServiceProcess.HEAP + " " + String.join(" ", options.jvmOptions())).strip());
        fact("PostgreSQL: %s.", postgres);
        fact("The whole run: %.0f seconds.", wholeRun.seconds());
    }

    private static String target(Scenario scenario, String unit) {
        return scenario.target == null
                ? "none"
                : BigDecimal.valueOf(scenario.target).stripTrailingZeros().toPlainString() + unit;
    }

    private static String result(Scenario scenario, double figure) {
        if (scenario.target == null) {
            return "";
        }
        return figure <= scenario.target ? "met" : "**missed**";
    }

    private static String processor() throws IOException {
        Path description = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(description) ? Files.readAllLines(description) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse("an unknown processor");
    }

    private static void row(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void fact(String format, Object... values) {
        System.out.println("- " + String.format(Locale.ROOT, format, values));
    }
}
