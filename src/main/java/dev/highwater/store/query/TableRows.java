package dev.highwater.store.query;

import static java.util.stream.Collectors.joining;

import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.JsonNode;

/** Reads a table's rows for the API, in the order of their key, or else of their files and lines. */
public record TableRows(Session session, Target target) {

    /** A row as JSON, and the position from which the rows after it are found. */
    public record Found(JsonNode values, List<String> position) {}

    private record SortKey(String expression, String type) {}

    /** A recompute can leave two versions of one line, so a row's address breaks the tie. */
    private static final List<SortKey> ORIGIN = List.of(
            new SortKey("present._hw_file", "integer"),
            new SortKey("present._hw_row", "bigint"),
            new SortKey("present.tableoid", "oid"),
            new SortKey("present.ctid", "tid"));

    /** Empty if the position is not one of this table. */
    public Optional<List<Found>> after(List<String> position, int limit) {
        if (!fits(position)) {
            return Optional.empty();
        }
        if (Ownership.of(session, target) != Ownership.OURS) {
            return Optional.of(List.of());
        }
        RowSecurity.refuse(session, target);
        new Bookkeeping(session, target).require();
        return read(target, Sql.text("true"), position, limit);
    }

    /** The same of the versions in its history that held at that time. */
    public Optional<List<Found>> asOf(Instant time, List<String> position, int limit) {
        if (!fits(position)) {
            return Optional.empty();
        }
        Sql held = Sql.of("_hw_valid_from <= {time} and (_hw_valid_to is null or {time} < _hw_valid_to)")
                .bind("time", time);
        return new CompanionLookup(session, target)
                .history()
                .map(history -> read(history, held, position, limit))
                .orElse(Optional.of(List.of()));
    }

    private boolean fits(List<String> position) {
        return position.isEmpty() || position.size() == order().size();
    }

    private List<SortKey> order() {
        return target.spec().hasKey()
                ? target.spec().keyColumns().stream()
                        .map(column -> new SortKey("present." + Sql.quote(column.name()), Target.type(column)))
                        .toList()
                : ORIGIN;
    }

    private Optional<List<Found>> read(Target table, Sql wanted, List<String> position, int limit) {
        List<SortKey> order = order();
        RowValues values = new RowValues(session, table);
        List<Sql> bounds = IntStream.range(0, position.size())
                .mapToObj(i -> Sql.of("cast({text} as {type})")
                        .bind("text", position.get(i))
                        .with("type", order.get(i).type()))
                .toList();
        Sql query = table.sql(
                        "select {values}, array[{position}] from {table} present where {wanted} and {after} order by {order} limit {limit}")
                .with("values", values.selectList("present"))
                .with("wanted", wanted)
                .with(
                        "position",
                        order.stream()
                                .map(key -> "cast(" + key.expression() + " as text)")
                                .collect(joining(", ")))
                .with(
                        "after",
                        position.isEmpty()
                                ? Sql.text("true")
                                : Sql.of("({order}) > ({bounds})")
                                        .with("order", names(order))
                                        .with("bounds", Sql.join(", ", bounds)))
                .with("order", names(order))
                .bind("limit", limit);
        try {
            return Optional.of(session.list(
                    query,
                    (row, number) -> new Found(values.read(row), List.of((String[])
                            row.getArray(target.spec().columns().size() + 1).getArray()))));
        } catch (DataAccessException e) {
            if (DatabaseErrors.isBadValue(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    static String spelled(Instant time) {
        return isFinite(time) ? time.toString() : time.isAfter(Instant.EPOCH) ? "infinity" : "-infinity";
    }

    static boolean isFinite(Instant time) {
        return time.isAfter(OffsetDateTime.MIN.toInstant()) && time.isBefore(OffsetDateTime.MAX.toInstant());
    }

    private static String names(List<SortKey> order) {
        return order.stream().map(SortKey::expression).collect(joining(", "));
    }
}
