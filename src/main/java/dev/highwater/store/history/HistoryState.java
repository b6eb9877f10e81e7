package dev.highwater.store.history;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.OrderField;
import dev.highwater.model.TableSpec;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is on record about a table's history.
 *
 * @param ranking stands for the settings that rank and date its changes. Where versions are differences between states, it is
 *     {@link #BY_DATE} or empty
 * @param reached the time of the last such state
 */
public record HistoryState(String ranking, @Nullable Instant reached) {
    static final String BY_DATE = "dated states";

    /** The time after which states of the input are new to the history. Null if all are. */
    public static @Nullable Instant reachedBy(Session session, Target table) {
        return new HistoryTables(new Versions(session, table)).exist()
                ? load(session, table).reached()
                : null;
    }

    static String rankingOf(TableSpec table) {
        OrderField time = table.tracking().timeField();
        if (!table.datesChanges()) {
            return "";
        }
        return table.orderFields().stream()
                .map(field -> field.field() + " " + field.type().wireName())
                .collect(joining(
                        ", ", table.isChangeLog() ? "log by " : "by ", time == null ? "" : " at " + time.field()));
    }

    /** Of a history that exists. One that has been taken over is on record only once a commit has written to it. */
    static HistoryState load(Session session, Target table) {
        return session
                .list(
                        table.sql("select ranking, reached from highwater.history_state where table_id = {id}"),
                        (row, number) -> new HistoryState(row.getString(1), Session.instant(row, "reached")))
                .stream()
                .findFirst()
                .orElseGet(() -> session.one(
                        Companion.HISTORY
                                .of(table)
                                .sql(
                                        "select nullif(max(greatest(_hw_valid_from, _hw_valid_to)), '-infinity') as reached from {table}"),
                        (row, number) -> new HistoryState("", Session.instant(row, "reached"))));
    }

    void save(Session session, Target table) {
        session.run(table.sql("""
                insert into highwater.history_state values ({id}, {ranking}, {reached})
                on conflict (table_id) do update set (ranking, reached) = (excluded.ranking, excluded.reached)""").bind("ranking", ranking).bind("reached", reached));
    }
}
