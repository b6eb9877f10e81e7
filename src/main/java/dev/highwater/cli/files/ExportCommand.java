package dev.highwater.cli.files;

import static java.util.stream.Collectors.joining;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "export",
        description = "Write a source and its tables as YAML, without secrets.",
        footerHeading = "%n",
        footer = """
                Applying an export changes nothing. A stored secret is kept if it is left out.

                Examples:
                  highwater export shop > shop.yaml
                  highwater export > all.yaml""")
public final class ExportCommand implements Callable<Integer> {

    private final Shell shell;

    @Parameters(arity = "0..1", paramLabel = "SOURCE", description = "By default, every source that the token sees.")
    @Nullable
    String source;

    public ExportCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Client client = Client.of(shell);
        List<JsonNode> sources = source == null ? client.list("/sources") : List.of(client.get(Client.source(source)));
        if (sources.isEmpty()) {
            shell.err().line("There is no source to export.");
        }
        // All or nothing: half a document would ask for the removal of the tables that it lacks.
        shell.out()
                .document(sources.stream().map(each -> document(client, each)).collect(joining("\n---\n")));
        return ExitStatus.OK.code();
    }

    private String document(Client client, JsonNode definition) {
        String name = definition.path("name").asString();
        for (JsonNode table : client.get(Client.source(name) + "/status").path("tables")) {
            if (table.path("editPending").asBoolean(false)) {
                shell.err()
                        .line("An edit of %s.%s waits for its full refresh, and is not in this export."
                                .formatted(name, table.path("name").asString()));
            }
        }
        DefinitionWriter writer = DefinitionWriter.defining(definition);
        client.list(Client.source(name) + "/tables").forEach(table -> writer.table(table, List.of()));
        return writer.text();
    }
}
