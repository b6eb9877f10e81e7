package dev.highwater.cli.apply;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.refresh.RefreshWatch;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Make the service's definitions those of the files.",
        sortOptions = false,
        footerHeading = "%n",
        footer = """
            Each source is saved with its tables, wholly or not at all.

            Examples:
              highwater apply -f shop.yaml
              highwater apply -f definitions/ --full-refresh --wait
              highwater discover shop | highwater apply -f -""")
public final class ApplyCommand implements Callable<Integer> {

    private final Shell shell;

    @Mixin
    FilesOption files = new FilesOption();

    @Mixin
    Consent consent = new Consent();

    @Option(names = "--wait", description = "Wait for the first loads and full refreshes, and fail if one does.")
    boolean waits;

    public ApplyCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        if (!consent.faults().isEmpty()) {
            throw new CommandFailure(ExitStatus.MISUSED, consent.faults());
        }
        List<SourceFiles> sources = files.read(shell);
        Client client = Client.of(shell);
        ApplyRoute route = new ApplyRoute(client, consent);
        List<SourcePlan> plans = SourcePlan.ofAll(route.plan(sources));
        requireConsent(plans);

        PlanLines lines = new PlanLines(true, consent.dropData);
        List<SourcePlan> applied = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            SourcePlan done = plans.get(i).changesAnything() ? apply(route, sources, i) : plans.get(i);
            lines.of(done).forEach(shell.out()::line);
            applied.add(done);
        }
        shell.out().line(lines.summary(applied));

        List<String> refreshIds =
                applied.stream().flatMap(plan -> plan.refreshIds().stream()).toList();
        if (refreshIds.isEmpty()) {
            return ExitStatus.OK.code();
        }
        if (waits) {
            return new RefreshWatch(client, shell).follow(refreshIds).code();
        }
        shell.out().line("Refreshes are queued. highwater status shows how they end.");
        return ExitStatus.OK.code();
    }

    private void requireConsent(List<SourcePlan> plans) {
        List<String> lacking = consent.lackingFor(plans);
        if (!lacking.isEmpty()) {
            new PlanLines(false, consent.dropData).ofAll(plans).forEach(shell.out()::line);
            throw new CommandFailure(ExitStatus.FAILED, followedBy(lacking, "Nothing was changed."));
        }
    }

    private static SourcePlan apply(ApplyRoute route, List<SourceFiles> sources, int index) {
        try {
            return route.apply(sources.get(index));
        } catch (CommandFailure failure) {
            List<String> left =
                    sources.stream().skip(index).map(SourceFiles::name).toList();
            throw new CommandFailure(
                    failure.status(),
                    followedBy(failure.lines(), "Still to be applied: source " + String.join(", ", left) + "."));
        }
    }

    private static List<String> followedBy(List<String> lines, String last) {
        return Stream.concat(lines.stream(), Stream.of(last)).toList();
    }
}
