package dev.highwater.cli.apply;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "plan",
        description = "Show what apply would create, change or remove.",
        sortOptions = false,
        footerHeading = "%n",
        footer = """
            Examples:
              highwater plan -f shop.yaml
              LAKE=/mnt/staging highwater plan -f definitions/
              highwater plan -f definitions/ --exit-code""")
public final class PlanCommand implements Callable<Integer> {

    private final Shell shell;

    @Mixin
    FilesOption files = new FilesOption();

    @Option(names = "--exit-code", description = "End with status 4 if anything would change.")
    boolean exitCode;

    @Option(names = "--json", description = "Print the service's answer for each source.")
    boolean json;

    public PlanCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        List<SourceFiles> sources = files.read(shell);
        Consent none = new Consent();
        List<JsonNode> answers = new ApplyRoute(Client.of(shell), none).plan(sources);
        List<SourcePlan> plans = SourcePlan.ofAll(answers);
        if (json) {
            shell.out().document(Json.pretty(answers));
        } else {
            new PlanLines(false, false).ofAll(plans).forEach(shell.out()::line);
            none.lackingFor(plans).forEach(shell.out()::line);
        }
        boolean differs = exitCode && plans.stream().anyMatch(SourcePlan::changesAnything);
        return (differs ? ExitStatus.DIFFERS : ExitStatus.OK).code();
    }
}
