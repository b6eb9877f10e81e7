package dev.highwater.cli.apply;

import dev.highwater.cli.client.Json;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The service's answer for one source. */
public record SourcePlan(Step source, List<Step> tables) {

    public record Step(
            String name,
            String action,
            List<Change> changes,
            @Nullable List<String> fullRefreshFor,
            boolean takesOver,
            @Nullable String refreshId) {

        public boolean is(String wanted) {
            return action.equals(wanted);
        }

        public List<String> fieldsNeedingFullRefresh() {
            return Objects.requireNonNullElse(fullRefreshFor, List.of());
        }
    }

    public record Change(
            String field, @Nullable JsonNode from, @Nullable JsonNode to) {}

    static List<SourcePlan> ofAll(List<JsonNode> answers) {
        return answers.stream().map(answer -> Json.as(answer, SourcePlan.class)).toList();
    }

    Stream<Step> steps() {
        return Stream.concat(Stream.of(source), tables.stream());
    }

    boolean changesAnything() {
        return steps().anyMatch(step -> !step.is("none"));
    }

    /** Those that tables wait for, whether this request or an earlier one has queued them. */
    List<String> refreshIds() {
        return tables.stream()
                .map(Step::refreshId)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
