package dev.highwater.cli.refresh;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.client.Refused;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        description = "Show the state of each table, with its errors and warnings.",
        footerHeading = "%n",
        footer = """
            The token needs the scope status, or admin if no source is named.

            Examples:
              highwater status
              highwater status shop crm --check
              highwater status shop --json""")
public final class StatusCommand implements Callable<Integer> {

    @Parameters(paramLabel = "SOURCE", description = "The sources to show; all by default.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--check", description = "Exit with 1 if a table is stale, or has failed a refresh or a verify.")
    boolean check;

    @Option(names = "--json", description = "Print a list of each source's status as the API gives it.")
    boolean json;

    private final Shell shell;

    public StatusCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Client client = Client.of(shell);
        List<ObjectNode> answers = (sources.isEmpty() ? allSources(client) : sources)
                .stream().distinct().map(source -> status(client, source)).toList();
        if (json) {
            shell.out().document(Json.pretty(answers));
        } else {
            print(reports(answers));
        }
        List<String> troubled = check
                ? reports(answers).stream()
                        .flatMap(SourceReport::troubledTables)
                        .toList()
                : List.of();
        if (!troubled.isEmpty()) {
            throw new CommandFailure(ExitStatus.FAILED, "Failed or stale: " + String.join(", ", troubled));
        }
        return ExitStatus.OK.code();
    }

    private void print(List<SourceReport> reports) {
        if (reports.isEmpty()) {
            shell.out().line("There are no sources.");
        }
        for (int i = 0; i < reports.size(); i++) {
            if (i > 0) {
                shell.out().line("");
            }
            reports.get(i).lines().forEach(shell.out()::line);
        }
    }

    private static List<SourceReport> reports(List<ObjectNode> answers) {
        return answers.stream()
                .map(answer -> Json.as(answer, SourceReport.class))
                .toList();
    }

    private static ObjectNode status(Client client, String source) {
        ObjectNode answer = (ObjectNode) client.get(Client.source(source) + "/status");
        return JsonNodeFactory.instance.objectNode().put("source", source).setAll(answer);
    }

    private static List<String> allSources(Client client) {
        try {
            return client.list("/sources").stream()
                    .map(source -> source.path("name").asString())
                    .toList();
        } catch (Refused refused) {
            if (refused.code().equals("FORBIDDEN")) {
                throw new CommandFailure(
                        refused.status(),
                        "FORBIDDEN: Listing the sources needs the scope admin. With the scope status, name them: highwater status SOURCE...");
            }
            throw refused;
        }
    }
}
