package dev.highwater.cli.apply;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which {@code apply} may do what takes long or cannot be undone. */
final class Consent {

    private static final String TAKEOVER = "TARGET_EXISTS";

    @Option(names = "--full-refresh", description = "Allow a full refresh of each table whose edit needs one.")
    boolean fullRefresh;

    @Option(
            names = "--cutoff",
            paramLabel = "DATE",
            description = "The cutoff of those full refreshes, and of new tables.")
    @Nullable
    String cutoff;

    @Option(names = "--allow", paramLabel = "GUARD", split = ",", description = "Lift a guard in those full refreshes.")
    List<String> allow = new ArrayList<>();

    @Option(names = "--remove", description = "Remove the tables that the files lack. Their rows stay in PostgreSQL.")
    boolean remove;

    @Option(names = "--drop-data", description = "With --remove, drop their rows, history and change feed too.")
    boolean dropData;

    /** What is wrong with the options among themselves. */
    List<String> faults() {
        List<String> faults = new ArrayList<>();
        if (!fullRefresh && (cutoff != null || !allow.isEmpty())) {
            faults.add("--cutoff and --allow go with --full-refresh");
        }
        if (dropData && !remove) {
            faults.add("--drop-data goes with --remove");
        }
        return faults;
    }

    /** A line for each option that these plans need and lack. */
    List<String> lackingFor(List<SourcePlan> plans) {
        List<String> lacking = new ArrayList<>();
        if (!fullRefresh) {
            need(
                    "--full-refresh",
                    plans,
                    step -> !step.fieldsNeedingFullRefresh().isEmpty(),
                    lacking);
        }
        if (!allow.contains(TAKEOVER)) {
            need("--full-refresh --allow " + TAKEOVER, plans, SourcePlan.Step::takesOver, lacking);
        }
        if (!remove) {
            need("--remove", plans, step -> step.is("remove"), lacking);
        }
        return lacking;
    }

    /** For a source that the files define. */
    String otherTables() {
        if (!remove) {
            return "refuse";
        }
        return dropData ? "drop" : "remove";
    }

    private static void need(
            String option, List<SourcePlan> plans, Predicate<SourcePlan.Step> needs, List<String> lacking) {
        List<String> tables = plans.stream()
                .flatMap(plan -> plan.tables().stream()
                        .filter(needs)
                        .map(step -> plan.source().name() + "." + step.name()))
                .toList();
        if (!tables.isEmpty()) {
            lacking.add("apply needs %s for %s".formatted(option, String.join(", ", tables)));
        }
    }
}
