package dev.highwater.testing;

import static dev.highwater.testing.TrackingChecks.minus;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Random changes to a lake and refreshes of its table {@code t}, with what a model expects of each. A seed chooses the table's shape. */
public abstract class Workload<R extends Workload.Row> {

    public interface Row {
        int id();
    }

    public record TextRow(int id, String values) implements Row {}

    /**
     * A refresh to request, and the model's rows before and after it.
     *
     * @param number 0 for the first load
     * @param effect inserted, updated and deleted
     * @param history holds the history after the refresh against the model's
     */
    public record Step<R>(
            int number,
            String request,
            List<R> before,
            List<R> after,
            List<Integer> effect,
            Consumer<TrackingChecks> history,
            String description) {

        public boolean isFull() {
            return request.startsWith(FULL);
        }

        public boolean isRecompute() {
            return request.startsWith(RECOMPUTE);
        }
    }

    protected static final String FULL = "mode: 'full', tables: ['t']";

    /** For a step of which the model says no more than {@link TrackingChecks} do. */
    protected static final Consumer<TrackingChecks> NO_FURTHER_CHECK = checks -> {};

    private static final String RECOMPUTE = "mode: 'recompute', tables: ['t']";

    protected final int seed;
    protected final boolean keyed;

    private final boolean tracked;
    private final String values;
    private List<R> rows = List.of();
    private int steps;
    private boolean recomputed;

    /**
     * @param tracked whether the table has {@code loadedAt}, a feed and, with a key, a history
     * @param values as {@link TrackingChecks} take them
     */
    protected Workload(int seed, boolean keyed, boolean tracked, String values) {
        this.seed = seed;
        this.keyed = keyed;
        this.tracked = tracked;
        this.values = values;
    }

    /** Changes the lake, and chooses the refresh that follows. */
    public abstract Step<R> next() throws IOException;

    public abstract List<R> rowsIn(String schema, JdbcClient jdbc);

    public final String definition() {
        return "{name: 't'%s%s, %s}"
                .formatted(keyed ? ", primaryKey: ['id']" : "", tracked ? TrackingChecks.fields(keyed) : "", fields());
    }

    /** Present if the table is tracked. */
    public final Optional<TrackingChecks> newChecks(String schema) {
        Optional<TrackingChecks> checks =
                tracked ? Optional.of(new TrackingChecks(schema, keyed, values)) : Optional.empty();
        checks.ifPresent(this::prepare);
        return checks;
    }

    /** The fields of the definition beside its name, its key and its tracking. */
    protected abstract String fields();

    /** What has happened in the lake, for the message of a failure. */
    protected abstract Object story();

    protected void prepare(TrackingChecks checks) {}

    protected final int stepsTaken() {
        return steps;
    }

    protected final boolean followsRecompute() {
        return recomputed;
    }

    protected final List<R> expected() {
        return rows;
    }

    protected final List<TextRow> textRowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, %s from %s.t".formatted(values, schema))
                .query((row, number) -> new TextRow(row.getInt(1), row.getString(2)))
                .list();
    }

    protected final Step<R> step(String request, Collection<R> right, Consumer<TrackingChecks> history) {
        List<R> after = List.copyOf(right);
        String description = "%s of seed %d, step %d, {%s}, with %s"
                .formatted(getClass().getSimpleName(), seed, steps, request, story());
        Step<R> step = new Step<>(steps++, request, rows, after, effect(after), history, description);
        rows = after;
        recomputed = step.isRecompute();
        return step;
    }

    protected static String recompute(String scope) {
        return RECOMPUTE + ", scope: {" + scope + "}";
    }

    protected static String where(String column, String op, Object value) {
        return "where: [{column: '%s', op: '%s', value: %s}]"
                .formatted(column, op, value instanceof Number ? value : "'" + value + "'");
    }

    /** The rows after a recompute. A key is settled if its present row or its right one is in scope. */
    protected final List<R> settled(Predicate<R> inScope, Collection<R> right) {
        Set<Integer> keys = Stream.concat(rows.stream(), right.stream())
                .filter(inScope)
                .map(Row::id)
                .collect(toSet());
        Predicate<R> settles = keyed ? row -> keys.contains(row.id()) : inScope;
        return Stream.concat(
                        rows.stream().filter(settles.negate()), right.stream().filter(settles))
                .toList();
    }

    private List<Integer> effect(List<R> after) {
        List<R> come = minus(after, rows);
        List<R> gone = minus(rows, after);
        int updated = (int) come.stream()
                .filter(row -> keyed && gone.stream().anyMatch(old -> old.id() == row.id()))
                .count();
        return List.of(come.size() - updated, updated, gone.size() - updated);
    }
}
