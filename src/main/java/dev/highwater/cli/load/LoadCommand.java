package dev.highwater.cli.load;

import static dev.highwater.cli.shell.CommandFailure.misuse;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.cli.files.DefinitionFiles;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.StoredJson;
import dev.highwater.model.Guard;
import dev.highwater.platform.Home;
import dev.highwater.platform.ShellLines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        sortOptions = false,
        description = {
            "Discover the tables in a folder and load them, without a service.",
            "Run again, it loads what is new. The tables go into the embedded database in",
            "HIGHWATER_HOME (default: .highwater), or into SPRING_DATASOURCE_URL."
        },
        footerHeading = "%n",
        footer = """
                The exit status is 1 if a table has failed or waits for a decision.

                Examples:
                  highwater load ./exports
                  highwater load ./exports/orders.csv --name shop
                  highwater load ./exports -f exports.drafts.yaml
                  highwater load ./exports --export tables.yaml
                  highwater load ./exports -f tables.yaml --full-refresh""")
public final class LoadCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FOLDER", description = "A folder of this machine, or one file.")
    String folder = "";

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The source, which is also the schema. By default it is named after the folder.")
    @Nullable
    String name;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Definitions to apply first: settled drafts, or changed tables.")
    List<String> files = new ArrayList<>();

    @Option(names = "--full-refresh", description = "Allow the changes in FILE that need one.")
    boolean fullRefresh;

    @Option(
            names = "--allow",
            paramLabel = "GUARD",
            split = ",",
            description = "Lift a guard that has failed a table, such as MASS_DELETE.")
    List<Guard> allow = new ArrayList<>();

    @Option(names = "--no-discovery", description = "Load only the tables that are defined.")
    boolean noDiscovery;

    @Option(names = "--export", paramLabel = "FILE", description = "Write the tables' definitions into a new file.")
    @Nullable
    String export;

    @Option(names = "--verbose", description = "Show all of discovery's notes, and the log.")
    boolean verbose;

    private final Shell shell;
    private final Supplier<SpringApplication> application;

    public LoadCommand(Shell shell, Supplier<SpringApplication> application) {
        this.shell = shell;
        this.application = application;
    }

    @Override
    public Integer call() {
        LoadRequest request = request();
        Settings settings = new Settings(shell);
        if (settings.usesEmbeddedDatabase()) {
            refuseRunningService(settings, request);
            shell.err().line("Starting the embedded database in %s ...".formatted(settings.home()));
        } else {
            shell.err().line("Connecting to the database in %s ...".formatted(Settings.DATABASE));
        }
        // Spring's own hook stops the instance. Whatever is under way here then fails, and has nothing to tell.
        AtomicBoolean interrupted = new AtomicBoolean();
        Thread notice = new Thread(() -> {
            interrupted.set(true);
            shell.err().line("");
            shell.err().line("Stopping. The tables that are loaded stay so, and the next run goes on with the others.");
            shell.err().writer().close();
        });
        Runtime.getRuntime().addShutdownHook(notice);
        try (LocalService service =
                LocalService.start(application.get(), settings, request.place().folder(), verbose)) {
            return new Load(service, settings, request, interrupted::get).run().code();
        } catch (RuntimeException failure) {
            if (interrupted.get()) {
                return ExitStatus.FAILED.code();
            }
            throw failure;
        } finally {
            if (!interrupted.get()) {
                Runtime.getRuntime().removeShutdownHook(notice);
            }
        }
    }

    /** Refuses all that can be told without a database. */
    LoadRequest request() {
        Place place = Place.of(shell, folder);
        Path home = new Settings(shell).home();
        if (place.file().isEmpty() && place.shows(home)) {
            throw misuse(("The home folder %s lies within the folder to load, and would be read as data. Set %s to a"
                            + " folder elsewhere, or to one whose name starts with a dot.")
                    .formatted(home, Settings.HOME));
        }
        if (name != null) {
            SourceNames.faultOf(name).ifPresent(fault -> {
                throw misuse("--name " + fault);
            });
        }
        if (fullRefresh && files.isEmpty()) {
            throw misuse("--full-refresh allows the changes in a file, so it goes with -f.");
        }
        Path exportFile = export == null ? null : shell.folder().resolve(export);
        if (exportFile != null && Files.exists(exportFile)) {
            throw misuse("%s exists. --export writes a new file, so that no edit is lost.".formatted(export));
        }
        return new LoadRequest(
                place,
                name,
                files.isEmpty() ? null : GivenFiles.of(DefinitionFiles.read(shell, files), name, place, shell),
                fullRefresh,
                allow,
                !noDiscovery,
                exportFile,
                verbose);
    }

    private static void refuseRunningService(Settings settings, LoadRequest request) {
        if (!new Home(settings.home().toString()).isInUse()) {
            return;
        }
        Path folder = request.place().folder();
        String source = requireNonNullElse(request.askedName(), SourceNames.after(folder));
        String definition =
                StoredJson.write(Map.of("source", NewSource.at(source, folder))).replace("$", "$$");
        throw new CommandFailure(
                ExitStatus.UNAVAILABLE,
                List.of(
                        "Highwater is already running on the database in %s.".formatted(settings.home()),
                        "Stop it and run this again, or have it do the work. For a folder that it has loaded:",
                        "  highwater refresh %s --wait".formatted(source),
                        "For a new one, which has to lie within its %s:".formatted(Settings.ROOTS),
                        "  printf %%s %s | highwater apply -f -".formatted(ShellLines.quoted(definition)),
                        "  highwater discover %s | highwater apply -f - --wait".formatted(source)));
    }
}
