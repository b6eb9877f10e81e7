package dev.highwater.cli.refresh;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.databind.JsonNode;

/** How a command waits for its one refresh, and prints it. */
final class WaitOptions {

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeParser.class,
            description = "Wait no longer than this, such as 90s, 30m or 2h, and then exit with 3. The work goes on.")
    @Nullable
    Duration timeout;

    @Option(names = "--json", description = "Print the refresh as the API gives it.")
    boolean json;

    ExitStatus follow(Client client, Shell shell, JsonNode queued, Function<RefreshResult, List<String>> wording) {
        String id = queued.path("id").asString();
        shell.err()
                .line((RefreshResult.isActive(queued.path("status").asString())
                                ? "Waiting for refresh %s"
                                : "Refresh %s has already ended")
                        .formatted(id));
        JsonNode answer =
                new RefreshWatch(client, shell).answers(List.of(id), timeout).get(0);
        RefreshResult result = Json.as(answer, RefreshResult.class);
        if (json) {
            shell.out().document(Json.pretty(answer));
        } else {
            wording.apply(result).forEach(shell.out()::line);
        }
        return RefreshWatch.exitStatus(List.of(result));
    }

    static final class TimeParser implements ITypeConverter<Duration> {

        private static final Pattern TIME = Pattern.compile("([1-9][0-9]{0,8})([smh]?)");

        @Override
        public Duration convert(String typed) {
            Matcher parts = TIME.matcher(typed);
            if (!parts.matches()) {
                throw new TypeConversionException("write a time such as 90s, 30m or 2h");
            }
            long amount = Long.parseLong(parts.group(1));
            return switch (parts.group(2)) {
                case "h" -> Duration.ofHours(amount);
                case "m" -> Duration.ofMinutes(amount);
                default -> Duration.ofSeconds(amount);
            };
        }
    }
}
