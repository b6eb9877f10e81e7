package dev.highwater.cli.refresh;

import static dev.highwater.cli.refresh.Grid.left;
import static dev.highwater.cli.refresh.Grid.right;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.refresh.TableOutcome.Findings;
import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "verify",
        description = {
            "Compare tables with the files that they have applied.",
            "Exits with 1 if a row is missing, extra or different, or if a table could not be compared. No row is changed."
        },
        footerHeading = "%n",
        footer = """
            The token needs the scopes refresh and status, and data to see faulty keys.

            Examples:
              highwater verify shop
              highwater verify shop orders customers --json""")
public final class VerifyCommand implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "SOURCE", description = "The source's name.")
    String source = "";

    @Parameters(index = "1..*", paramLabel = "TABLE", description = "Its tables; all by default.")
    List<String> tables = new ArrayList<>();

    @Mixin
    WaitOptions waiting = new WaitOptions();

    private final Shell shell;

    public VerifyCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Client client = Client.of(shell);
        JsonNode queued = new Submission("verify", tables, null, List.of(), null, false).send(client, source, null);
        return waiting.follow(client, shell, queued, VerifyCommand::lines).code();
    }

    private static List<String> lines(RefreshResult verify) {
        Grid grid = new Grid(
                left("TABLE"), left("RESULT"), right("MISSING"), right("EXTRA"), right("DIFFERENT"), right("UNJUDGED"));
        for (TableOutcome table : verify.tables()) {
            List<String> cells = new ArrayList<>(List.of(table.name(), verdict(table)));
            Findings found = table.verification();
            cells.addAll(
                    found == null
                            ? Collections.nCopies(4, "-")
                            : LongStream.of(found.missing(), found.extra(), found.different(), found.unjudged())
                                    .mapToObj(Figures::number)
                                    .toList());
            grid.add(cells, ResultLines.details(table));
        }
        return grid.lines();
    }

    private static String verdict(TableOutcome table) {
        Findings found = table.verification();
        if (found == null) {
            return table.status().toLowerCase(Locale.ROOT);
        }
        if (found.hasFaults()) {
            return "differs";
        }
        return found.unjudged() > 0 || Notice.anyIs(table.warnings(), "FILES_PENDING", "HISTORY_MISSING")
                ? "matches in part"
                : "matches";
    }
}
