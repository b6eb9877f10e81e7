package dev.highwater.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Takes the service through the steps of a {@link Workload}. */
public abstract class ModelTest extends ServiceTest {

    protected void define(Workload<?> workload) {
        api.post(source + "/tables", workload.definition()).expect(201);
        tracking = workload.newChecks(schema);
    }

    /** Runs the step between a dry run and a verify, holds all against the model, and gives the table's result. */
    protected <R extends Workload.Row> JsonNode prove(Workload<R> workload, Workload.Step<R> step) {
        return check(workload, step, this::provenRefresh);
    }

    /** As {@link #prove}, but with neither dry run nor verify. */
    protected <R extends Workload.Row> JsonNode take(Workload<R> workload, Workload.Step<R> step) {
        return check(workload, step, this::refresh);
    }

    private <R extends Workload.Row> JsonNode check(
            Workload<R> workload, Workload.Step<R> step, Function<String, JsonNode> refreshing) {
        try {
            JsonNode result = refreshing.apply(step.request());
            assertThat(workload.rowsIn(schema, jdbc)).containsExactlyInAnyOrderElementsOf(step.after());
            assertThat(effect(result)).isEqualTo(step.effect());
            assertThat(status().path("rowCount").intValue())
                    .isEqualTo(step.after().size());
            tracking.ifPresent(step.history());
            return result;
        } catch (AssertionError e) {
            throw new AssertionError(step.description(), e);
        }
    }
}
