package dev.highwater.store.schema;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Column;
import dev.highwater.model.HashSecret;
import dev.highwater.model.TableSpec;
import dev.highwater.store.ledger.ErasureList;
import dev.highwater.store.ledger.FeedState;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table that a deleted definition has left behind. A full refresh takes it over as it would carry it over an edit
 * from that definition.
 *
 * @param id the one in its mark
 * @param source that of the deleted definition, as is {@code name}
 * @param spec null if the definition is not on record
 */
public record LeftTable(
        long id, String source, String name, @Nullable TableSpec spec, List<Column> addedColumns) {

    /**
     * The one that has the target's name. One without a record is from a time when each table had its definition's name.
     *
     * @param resolve reads a stored definition
     */
    public static Optional<LeftTable> at(Session session, Target target, Function<String, TableSpec> resolve) {
        return Ownership.formerOwner(session, target)
                .map(id -> session
                        .list(
                                Sql.of(
                                                "select source_name, table_name, definition, added_columns from highwater.left_table where table_id = {id}")
                                        .bind("id", id),
                                (row, number) -> new LeftTable(
                                        id,
                                        row.getString(1),
                                        row.getString(2),
                                        resolve.apply(row.getString(3)),
                                        TableState.readAddedColumns(row.getString(4))))
                        .stream()
                        .findFirst()
                        .orElseGet(() -> new LeftTable(id, target.schema(), target.tableName(), null, List.of())));
    }

    /** In the transaction that deletes a definition. Also forgets the tables that have been dropped since they were left. */
    public static void record(Session session, Target table, String definition) {
        session.run(Sql.of("delete from highwater.left_table where table_id not in (select id from ({marks}) marks)")
                .with("marks", Ownership.MARKS));
        if (Ownership.of(session, table) != Ownership.OURS) {
            return;
        }
        session.run(table.sql("""
                insert into highwater.left_table
                select table_id, {source}, {name}, {definition}, coalesce(added_columns, '[]'), at, last_pruned, last_commit, interrupted
                from (select cast({id} as bigint) as table_id) deleted
                left join highwater.table_state using (table_id)
                left join highwater.commit_time using (table_id)
                left join highwater.feed_state using (table_id)""")
                .bind("source", table.source())
                .bind("name", table.spec().name())
                .bind("definition", definition));
        session.run(table.sql("""
                insert into highwater.left_history_file
                select table_id, file_id, path, role, hour, version from highwater.history_file where table_id = {id}"""));
    }

    /** The heir, for which this table and its companions count as its own. */
    public Target takenBy(Target heir) {
        return heir.markedAs(id);
    }

    /** The table as it stands. Without a record, it must have the heir's shape. */
    public Target presentFor(Target heir) {
        return takenBy(heir).with(requireNonNullElse(spec, heir.spec()).plus(addedColumns));
    }

    /** What the guards of the heir's first refresh go by. */
    public TableState stateFor(Session session, Target heir) {
        return TableState.ofUnknownFiles(session.count(heir.sql("select count(*) from {table}")), addedColumns);
    }

    public ErasureList erasures(Session session) {
        return new ErasureList(session, source, name);
    }

    /** Fails if the table cannot be carried over to the heir's definition. */
    public void refuseIfBlocked(Session session, Target heir) {
        erasures(session).requireSameKey(heir.spec());
        if (spec == null) {
            new Structure(session, heir).requireAsDeclared();
        }
        new Reshape(session, presentFor(heir), heir.spec().plus(addedColumns)).refuseIfBlocked();
    }

    /** Makes the table and all that is on record about it the heir's, as the first step of its commit. */
    public void handOver(Session session, Target heir, HashSecret secret) {
        Target taken = takenBy(heir);
        Ownership.require(session, taken);
        Ownership.claim(session, taken);
        if (spec == null) {
            deriveRecords(session, taken);
        } else {
            restoreRecords(session, taken);
        }
        for (Companion companion : Companion.values()) {
            if (companion.exists(session, taken)) {
                companion.claim(session, taken);
            }
        }
        ErasureList.of(session, heir).inherit(erasures(session), heir.spec(), secret);
        session.run(Sql.of("""
                insert into highwater.former_name
                select {heirSource}, {heirName}, *
                from (select cast({source} as text), cast({name} as text)
                      union select former_source, former_table from highwater.former_name
                            where (source_name, table_name) = ({source}, {name})) names
                on conflict do nothing""")
                .bind("heirSource", heir.source())
                .bind("heirName", heir.spec().name())
                .bind("source", source)
                .bind("name", name));
    }

    private void restoreRecords(Session session, Target heir) {
        session.run(heir.sql("""
                insert into highwater.commit_time as known
                select {id}, committed_at from highwater.left_table where table_id = {former} and committed_at is not null
                on conflict (table_id) do update set at = greatest(excluded.at, known.at);
                insert into highwater.feed_state
                select {id}, last_pruned, last_commit, interrupted from highwater.left_table where table_id = {former} and last_commit is not null;
                insert into highwater.history_file
                select {id}, file_id, path, role, hour, version from highwater.left_history_file where table_id = {former};
                delete from highwater.left_table where table_id = {former}""").with("former", Long.toString(id)));
    }

    /** Nothing tells whether the feed was on to the end, or which files the versions came from. */
    private static void deriveRecords(Session session, Target heir) {
        if (Companion.FEED.exists(session, heir)) {
            long last = session.count(Companion.FEED.of(heir).sql("select coalesce(max(_hw_commit), 0) from {table}"));
            new FeedState(last, last, true).save(session, heir.id());
        }
        if (Companion.HISTORY.exists(session, heir)) {
            session.run(Companion.HISTORY.of(heir).sql("update {table} set _hw_source = 0 where _hw_source <> 0"));
        }
    }
}
