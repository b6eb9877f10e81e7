package dev.highwater.cli.load;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Endpoint;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.SourceSpec;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Limits;
import dev.highwater.platform.Database;
import dev.highwater.platform.ServiceAddress;
import dev.highwater.platform.StartupException;
import dev.highwater.refresh.OneOffInstance;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Connector;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Location;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A {@link OneOffInstance} in this process. It listens on a free port of the loopback, for a token that only it knows. */
final class LocalService implements AutoCloseable {

    private final ConfigurableApplicationContext context;
    private final Client client;

    private LocalService(ConfigurableApplicationContext context, String token) {
        this.context = context;
        this.client =
                new Client(new Endpoint(context.getBean(ServiceAddress.class).url(), token));
    }

    static LocalService start(SpringApplication application, Settings settings, Path folder, boolean logs) {
        String token = UUID.randomUUID().toString();
        Map<String, Object> fixed = new HashMap<>(Map.of(
                "server.address", "127.0.0.1",
                "server.port", "0",
                "server.ssl.enabled", "false",
                "server.servlet.context-path", "",
                "server.shutdown", "immediate",
                "management.server.port", "-1",
                "springdoc.api-docs.enabled", "false",
                "highwater.admin-token", token,
                "highwater.home", settings.home().toString()));
        List<Path> roots = settings.rootsWith(List.of(folder));
        IntStream.range(0, roots.size())
                .forEach(index -> fixed.put(
                        "highwater.allowed-roots[" + index + "]",
                        roots.get(index).toString()));
        if (!logs) {
            fixed.put("logging.threshold.console", "off");
        }
        application.setEnvironment(environment(settings.shell(), fixed));
        application.addInitializers(new OneOffInstance());
        try {
            return new LocalService(application.run(), token);
        } catch (RuntimeException failure) {
            throw explained(failure);
        }
    }

    Client client() {
        return client;
    }

    Database database() {
        return context.getBean(Database.class);
    }

    Limits limits() {
        return context.getBean(Limits.class);
    }

    List<SourceSpec> sources() {
        return catalog().sources().stream().map(Source::spec).toList();
    }

    List<TableDefinition> tablesOf(String source) {
        return catalog().tablesOf(catalog().source(source)).stream()
                .map(LakeTable::definition)
                .toList();
    }

    Lake lakeOf(String source) {
        return catalog().lakeOf(catalog().source(source));
    }

    /** For a folder that has no source yet, or is another source's. */
    Lake lakeAt(Path folder) {
        Connector usual = context.getBean(Connector.class);
        List<Path> roots =
                Stream.concat(usual.roots().roots().stream(), Stream.of(folder)).toList();
        return Lake.of(new Connector(new AllowedRoots(roots), usual.hosts(), usual.policy())
                .open(new Location.Folder(folder)));
    }

    /** As a query has to spell it, which only PostgreSQL knows for its keywords. */
    String identifier(String schema, String table) {
        return context.getBean(JdbcClient.class)
                .sql("select quote_ident(?) || '.' || quote_ident(?)")
                .params(schema, table)
                .query(String.class)
                .single();
    }

    @Override
    public void close() {
        context.close();
    }

    private Catalog catalog() {
        return context.getBean(Catalog.class);
    }

    private static StandardEnvironment environment(Shell shell, Map<String, Object> fixed) {
        String variables = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .replace(variables, new SystemEnvironmentPropertySource(variables, Map.copyOf(shell.environment())));
        environment.getPropertySources().addFirst(new MapPropertySource("load", fixed));
        return environment;
    }

    static CommandFailure explained(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StartupException known) {
                return new CommandFailure(
                        ExitStatus.UNAVAILABLE,
                        (known.getMessage() + "\n" + known.action()).lines().toList());
            }
            if (cause instanceof BindException setting) {
                return new CommandFailure(
                        ExitStatus.MISUSED,
                        "The setting %s cannot be used: %s".formatted(setting.getName(), reason(setting)));
            }
        }
        return new CommandFailure(
                ExitStatus.FAILED,
                List.of("Highwater could not start: " + reason(failure), "Add --verbose to see its log."));
    }

    private static String reason(Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        return requireNonNullElse(root.getMessage(), root.toString())
                .lines()
                .findFirst()
                .orElse("");
    }
}
