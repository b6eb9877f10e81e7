package dev.highwater.cli.refresh;

import static dev.highwater.cli.shell.CommandFailure.misuse;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import dev.highwater.model.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "refresh",
        description = {
            "Refresh the tables of a source.",
            "Prints the refresh's id, or waits and exits with 0 only if every table has succeeded. Ctrl-C leaves the refresh running."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%n",
        footer = """
            The token needs the scope refresh, and status to wait.

            Examples:
              highwater refresh shop --wait
              highwater refresh shop orders --mode full --cutoff 2024-03-01 --dry-run
              highwater refresh shop orders --mode recompute --wait \\
                  --from 2024-03-01 --to 2024-03-02 --where "country in (DE, FR)"
              highwater refresh shop --timeout 30m --idempotency-key nightly-2024-03-10""")
public final class StartRefreshCommand implements Callable<Integer> {

    enum RefreshMode {
        INCREMENTAL,
        FULL,
        RECOMPUTE,
        VERIFY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(index = "0", paramLabel = "SOURCE", description = "The source's name.")
    String source = "";

    @Parameters(
            index = "1..*",
            paramLabel = "TABLE",
            description = "Its tables; all by default. The modes full and recompute need them named.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--wait", description = "Wait for the end. So do --dry-run, --timeout and --mode verify.")
    boolean wait;

    @Option(names = "--mode", paramLabel = "MODE", description = "incremental (default), full, recompute or verify.")
    RefreshMode mode = RefreshMode.INCREMENTAL;

    @Option(
            names = "--cutoff",
            paramLabel = "DATE",
            description = "For full: leave out the changes before this date or time.")
    @Nullable
    String cutoff;

    @Option(names = "--from", paramLabel = "DATE", description = "For recompute: the rows from this date or time on.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "DATE", description = "For recompute: the rows before this date or time.")
    @Nullable
    String to;

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            converter = Where.Parser.class,
            description = "For recompute: the rows that meet this, such as \"id = 7\". Repeat it for more conditions.")
    List<Where> where = new ArrayList<>();

    @Option(names = "--dry-run", description = "Count what would change, and change nothing.")
    boolean dryRun;

    @Option(
            names = "--allow",
            paramLabel = "GUARD",
            split = ",",
            description = "Lift guards: ${COMPLETION-CANDIDATES}.")
    List<Guard> allow = new ArrayList<>();

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Run again with this key, the command takes up the same refresh, unless that has failed.")
    @Nullable
    String idempotencyKey;

    @Mixin
    WaitOptions waiting = new WaitOptions();

    private final Shell shell;

    public StartRefreshCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        if (idempotencyKey != null && (idempotencyKey.isBlank() || !idempotencyKey.matches("\\p{Print}+"))) {
            throw misuse("--idempotency-key must be printable ASCII, and not empty");
        }
        Client client = Client.of(shell);
        Submission.Slice scope =
                from == null && to == null && where.isEmpty() ? null : new Submission.Slice(from, to, where);
        JsonNode queued = new Submission(mode.toString(), tables, cutoff, allow, scope, dryRun)
                .send(client, source, idempotencyKey);
        if (wait || dryRun || mode == RefreshMode.VERIFY || waiting.timeout != null) {
            return waiting.follow(client, shell, queued, result -> ResultLines.of(List.of(result)))
                    .code();
        }
        if (waiting.json) {
            shell.out().document(Json.pretty(queued));
        } else {
            shell.out().line(queued.path("id").asString());
        }
        return ExitStatus.OK.code();
    }
}
