package dev.highwater.cli.refresh;

import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Shows on standard error how a wait is going. */
sealed interface ProgressView {

    static ProgressView of(Shell shell) {
        return shell.isTerminal() ? new Bar(shell.err()) : new Lines(shell.err());
    }

    /** The share that is done runs from 0 to 1. */
    void show(String phase, String text, double share, Duration elapsed);

    default void clear() {}

    /** One line that is drawn again and again. */
    final class Bar implements ProgressView {

        /** Some terminals wrap a line that reaches their 80th column. */
        private static final int MAX_COLUMNS = 79;

        private static final int CELLS = 16;

        private final Output terminal;
        private String drawn = "";

        private Bar(Output terminal) {
            this.terminal = terminal;
        }

        @Override
        public void show(String phase, String text, double share, Duration elapsed) {
            int filled = (int) (share * CELLS);
            String line = "[%s%s] %s %s"
                    .formatted(
                            "#".repeat(filled),
                            "-".repeat(CELLS - filled),
                            Figures.elapsed(elapsed),
                            Output.printable(text));
            draw(line.substring(0, Math.min(line.length(), MAX_COLUMNS)));
        }

        @Override
        public void clear() {
            if (!drawn.isEmpty()) {
                draw("");
                terminal.document("\r");
            }
        }

        private void draw(String line) {
            if (!line.equals(drawn)) {
                terminal.document("\r" + line + " ".repeat(Math.max(0, drawn.length() - line.length())));
                drawn = line;
            }
        }
    }

    /** For a log. Many tables go through the same phases, so only the first to reach one gets a line. */
    final class Lines implements ProgressView {

        private static final Duration MAX_SILENCE = Duration.ofMinutes(1);

        private final Output log;
        private final Set<String> phasesShown = new HashSet<>();
        private Duration lastShown = Duration.ZERO;

        private Lines(Output log) {
            this.log = log;
        }

        @Override
        public void show(String phase, String text, double share, Duration elapsed) {
            if (phasesShown.add(phase) || elapsed.minus(lastShown).compareTo(MAX_SILENCE) >= 0) {
                log.line(Figures.elapsed(elapsed) + " " + text);
                lastShown = elapsed;
            }
        }
    }
}
