package dev.highwater.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The quickest load that one could write in a few lines of Python. It checks nothing, and stores decimals as doubles and GUIDs as text. */
record ArrowScript(Bench bench, String python) {

    private static final String TABLE = "arrow_sales";
    private static final String COMPARED = Sale.NAMES
            .replace("reference", "cast(reference as uuid)")
            .replace("amount", "cast(amount as numeric(12, 2))");

    static Optional<ArrowScript> find(Bench bench) {
        Optional<String> python = Optional.ofNullable(System.getenv("HIGHWATER_ARROW_PYTHON"));
        if (python.isEmpty() && bench.wants(Scenario.ARROW)) {
            System.err.println("Skipping arrow: it needs a start through .ci/arrow");
        }
        return python.map(program -> new ArrowScript(bench, program));
    }

    /** By the script's own clock, which leaves out the start of Python and its imports. */
    double load(Lake lake, Postgres.Fingerprint expected) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(python, "src/test/arrow/load.py", TABLE));
        lake.files().stream().map(Path::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(bench.postgres().libpqEnvironment());
        bench.postgres().settle();
        Process script = builder.start();
        String seconds = script.inputReader().readLine();
        if (script.waitFor() != 0) {
            throw new IllegalStateException("The script has failed");
        }
        bench.postgres().requireRows(TABLE, COMPARED, expected);
        bench.postgres().execute("drop table " + TABLE);
        return Double.parseDouble(seconds);
    }
}
