package dev.highwater.cli.refresh;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Refused;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.model.Guard;
import dev.highwater.model.Violations.Violation;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The body of a request to refresh. It words the service's refusals in terms of the options that it was made from. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Submission(
        String mode,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> tables,
        @Nullable String processIncrementalFrom,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Guard> allow,
        @Nullable Slice scope,
        boolean dryRun) {

    private static final Pattern ELEMENT = Pattern.compile("(tables|scope\\.where)\\[(\\d+)]\\.?(.*)");

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Slice(
            @Nullable String from,
            @Nullable String to,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Where> where) {}

    /**
     * Queues the refresh, or finds the one that the key stands for. The service would answer a key with its failed
     * refresh for ever, so that no retry could succeed. Each failed refresh therefore gives the key of the next.
     */
    JsonNode send(Client client, String source, @Nullable String idempotencyKey) {
        String route = Client.source(source) + "/refreshes";
        try {
            if (idempotencyKey == null) {
                return client.post(route, this);
            }
            JsonNode refresh = client.post(route, this, idempotencyKey);
            while (refresh.path("status").asString().equals("FAILED")) {
                refresh = client.post(
                        route, this, "retry-of-" + refresh.path("id").asString());
            }
            return refresh;
        } catch (Refused refused) {
            throw reworded(refused);
        }
    }

    private CommandFailure reworded(Refused refused) {
        if (refused.code().equals("IDEMPOTENCY_KEY_REUSED")) {
            return new CommandFailure(
                    refused.status(),
                    refused.code() + ": " + refused.detail().replace("Idempotency-Key", "--idempotency-key"));
        }
        return refused.errors().isEmpty()
                ? refused
                : new CommandFailure(
                        refused.status(),
                        refused.errors().stream()
                                .map(error -> refused.code() + ": " + reworded(error))
                                .toList());
    }

    private String reworded(Violation error) {
        return option(error.field()) + " "
                + error.message()
                        .replaceAll("\\bmode (?=full|recompute)", "--mode ")
                        .replace("later than from; the range includes from and excludes to", "later than --from")
                        .replace("; use where", "; use --where")
                        .replace("isNull or notNull", "\"is null\" or \"is not null\"");
    }

    private String option(String field) {
        Matcher element = ELEMENT.matcher(field);
        if (element.matches()) {
            int index = Integer.parseInt(element.group(2));
            if (element.group(1).equals("tables")) {
                return "\"%s\"".formatted(tables.get(index));
            }
            if (scope != null) {
                String part = element.group(3).equals("op") ? "operator" : element.group(3);
                return "%s--where \"%s\""
                        .formatted(
                                part.isEmpty() ? "" : "the " + part + " in ",
                                scope.where().get(index).typed());
            }
        }
        return switch (field) {
            case "tables" -> "the list of tables";
            case "processIncrementalFrom" -> "--cutoff";
            case "allow" -> "--allow";
            case "scope" -> "a scope (--from, --to or --where)";
            case "scope.from" -> "--from";
            case "scope.to" -> "--to";
            case "Idempotency-Key" -> "--idempotency-key";
            default -> field;
        };
    }
}
