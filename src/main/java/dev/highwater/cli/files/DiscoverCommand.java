package dev.highwater.cli.files;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "discover",
        description = "Propose tables for the files of a source, as YAML with notes.",
        footerHeading = "%n",
        footer = """
                It stores nothing. A draft has a decision open, and is commented out: settle it,
                and remove the "# " from the start of its lines.

                Examples:
                  highwater discover shop > tables.yaml
                  highwater discover shop exports/orders | highwater plan -f -""")
public final class DiscoverCommand implements Callable<Integer> {

    private record Request(String path) {}

    private final Shell shell;

    @Parameters(index = "0", paramLabel = "SOURCE", description = "A source that the service has.")
    String source = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "A folder or a file within the source; by default its root.")
    String path = "";

    public DiscoverCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Client client = Client.of(shell);
        String route = Client.source(source);
        Proposals.Found found = Json.as(client.post(route + "/discover", new Request(path)), Proposals.Found.class);
        Proposals proposals = new Proposals(source, found, client.list(route + "/tables"));
        shell.out().document(proposals.document());
        shell.err().line(proposals.summary());
        return ExitStatus.OK.code();
    }
}
