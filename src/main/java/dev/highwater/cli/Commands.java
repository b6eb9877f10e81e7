package dev.highwater.cli;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.cli.apply.ApplyCommand;
import dev.highwater.cli.apply.PlanCommand;
import dev.highwater.cli.files.DiscoverCommand;
import dev.highwater.cli.files.ExportCommand;
import dev.highwater.cli.files.SchemaCommand;
import dev.highwater.cli.load.LoadCommand;
import dev.highwater.cli.refresh.StartRefreshCommand;
import dev.highwater.cli.refresh.StatusCommand;
import dev.highwater.cli.refresh.VerifyCommand;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the command line. */
@Command(
        name = "highwater",
        synopsisSubcommandLabel = "[COMMAND]",
        description = {
            "Keeps PostgreSQL tables in step with a data lake.",
            "Without a command it runs the service, and takes Spring's options."
        },
        footerHeading = "%n",
        footer = """
            Commands that talk to a service take HIGHWATER_URL and HIGHWATER_TOKEN.

            Examples:
              highwater load ./exports
              highwater --server.port=9090
              highwater refresh shop --wait
              highwater apply --help""")
public final class Commands {

    private static final Set<String> NAMES =
            Set.of("load", "discover", "export", "schema", "plan", "apply", "refresh", "status", "verify");
    private static final Set<String> OPTIONS = Set.of("-h", "--help", "-V", "--version", "-f", "--file");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Commands() {}

    /** Whether these arguments are for the command line. A misspelt command must not start a service. */
    public static boolean takes(String... args) {
        return (args.length > 0 && !args[0].isBlank() && !args[0].startsWith("-"))
                || Stream.of(args).anyMatch(word -> NAMES.contains(word) || OPTIONS.contains(word));
    }

    /**
     * Gives the exit status.
     *
     * @param service for the one command that starts an instance of its own
     */
    public static int run(Shell shell, Supplier<SpringApplication> service, String... args) {
        CommandLine line = new CommandLine(new Commands());
        line.getCommandSpec()
                .version("Highwater "
                        + requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "from source"));
        subcommands(shell, service).forEach(line::addSubcommand);
        line.setOut(shell.out().writer())
                .setErr(shell.err().writer())
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((misuse, words) -> {
                    shell.err().line(String.valueOf(misuse.getMessage()));
                    CommandLine.UnmatchedArgumentException.printSuggestions(
                            misuse, shell.err().writer());
                    shell.err()
                            .line("See %s --help"
                                    .formatted(misuse.getCommandLine()
                                            .getCommandSpec()
                                            .qualifiedName()));
                    return ExitStatus.MISUSED.code();
                })
                .setExecutionExceptionHandler((exception, command, parsed) -> {
                    if (exception instanceof CommandFailure failure) {
                        failure.lines().forEach(shell.err()::line);
                        return failure.status().code();
                    }
                    throw exception;
                });
        int status = line.execute(args);
        shell.err().writer().flush();
        if (shell.out().writer().checkError() && status == ExitStatus.OK.code()) {
            shell.err().line("The output could not be written whole.");
            return ExitStatus.FAILED.code();
        }
        return status;
    }

    private static List<Object> subcommands(Shell shell, Supplier<SpringApplication> service) {
        return List.of(
                new LoadCommand(shell, service),
                new DiscoverCommand(shell),
                new ExportCommand(shell),
                new SchemaCommand(shell),
                new PlanCommand(shell),
                new ApplyCommand(shell),
                new StartRefreshCommand(shell),
                new StatusCommand(shell),
                new VerifyCommand(shell));
    }
}
