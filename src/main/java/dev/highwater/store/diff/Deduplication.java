package dev.highwater.store.diff;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Partitions;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Reduces a table of changes to one for each key. Most keys have only one, and their rows are never sorted. */
public final class Deduplication {

    /** How many rows lost, how many rows of FullData repeat a key, and one such key. */
    public record Duplicates(long removed, long count, String example) {

        public static final Duplicates NONE = new Duplicates(0, 0, "");

        /** Warns of keys that FullData holds more than once, or fails for them. */
        public Optional<Warning> judge(TableSpec table) {
            if (count == 0) {
                return Optional.empty();
            }
            String found = "%d rows of %s repeat a key, such as (%s)"
                    .formatted(count, table.isChangeLog() ? "the initial files" : "FullData", example);
            if (table.policies().onDuplicateKey() == Policies.OnDuplicateKey.FAIL) {
                throw new HighwaterException(
                        ErrorCode.DUPLICATE_KEYS,
                        found + ". Mend the files or primaryKey, or set onDuplicateKey to latest");
            }
            return Optional.of(Warning.of(Warning.Code.DUPLICATE_KEYS, found + "; the latest of each was kept"));
        }
    }

    private Deduplication() {}

    public static Duplicates removeFrom(Session session, Staging staging) {
        // Building an index is the quickest proof that no key is contested: PostgreSQL sorts for it in parallel.
        if (!staging.target().spec().hasKey()
                || session.attempt(
                        DatabaseErrors.UNIQUE_VIOLATION,
                        () -> session.run(staging.sql("create unique index on {changes} ({key})")))) {
            return Duplicates.NONE;
        }
        return remove(session, staging.target(), staging.changes(), "_hw_rank");
    }

    /** Completes a table that was copied into, unless it holds a key twice. That is rare, and looked into only if this fails. */
    public static boolean indexIfUnique(Session session, NewTable table) {
        return session.attempt(DatabaseErrors.UNIQUE_VIOLATION, table::index);
    }

    /** Completes one that does. */
    public static Duplicates removeFromCopied(Session session, NewTable table) {
        // All ids of a first load are new, and so in the order of their files' ranks.
        Duplicates duplicates = remove(session, table.target(), table.target().name(), "_hw_file");
        table.index();
        return duplicates;
    }

    /** Where the staged winners need new partitions. Finding them takes a sort, so it is spared if no change does. */
    public static Set<Instant> periodsOfWinners(Session session, Staging staging, Target table, Limits limits) {
        return Partitions.neededBy(session, staging.sql("select * from {changes}"), table, limits)
                        .isEmpty()
                ? Set.of()
                : Partitions.neededBy(session, ChangeOrder.winners(staging, Sql.text("true")), table, limits);
    }

    /** How many rows the staged changes give, once they are free of losers. */
    public static long countSurvivors(Session session, Staging staging) {
        return session.count(staging.sql("select count(*) from {changes} where _hw_op = {UPSERT}"));
    }

    private static Duplicates remove(Session session, Target target, String table, String fileRank) {
        if (!target.spec().ranksChanges()) {
            UniqueKeys.requireWithin(session, target, table);
            return Duplicates.NONE;
        }
        session.run("set local enable_hashagg = off"); // nearly every row is a group, which a sort handles better
        session.run(target.sql("""
                create temporary table _hw_contested as
                select {key}, count(*) filter (where _hw_file < 0) as _hw_in_full_data
                from {rows} group by {key} having count(*) > 1""").with("rows", table));
        session.run("set local enable_hashagg to default");
        long removed = session.run(
                target.sql("""
                delete from {rows}
                where ctid = any(array(select _hw_address
                                       from (select ctid as _hw_address,
                                                    row_number() over (partition by {key} order by {winnerFirst}) as _hw_place
                                             from {rows} where ({key}) in (select {key} from _hw_contested)) ranked
                                       where _hw_place > 1))""").with("rows", table).with("winnerFirst", ChangeOrder.winnerFirst(target, fileRank)));
        Duplicates duplicates = session.one(
                target.sql("""
                        select coalesce(sum(_hw_in_full_data - 1), 0), coalesce(min(concat_ws(', ', {key})), '')
                        from _hw_contested where _hw_in_full_data > 1"""), (row, number) -> new Duplicates(removed, row.getLong(1), row.getString(2)));
        session.run("drop table _hw_contested");
        return duplicates;
    }
}
