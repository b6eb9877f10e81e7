package dev.highwater.store.commit;

import dev.highwater.store.diff.Effect;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Keeps the statistics fresh that the planner and a table's profile read. A small table is analyzed in its commit. Any other
 * is analyzed afterwards, by autovacuum's thresholds.
 */
@Component
public class PlannerStatistics implements CommitParticipant {

    /** Analyzing so much takes a few milliseconds. */
    private static final int SMALL_BYTES = 1 << 20;

    /** @param name of the table, as SQL */
    private record Due(long id, String name, long changedRows, long generation, int columnCount) {}

    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Effect effect = change.effect();
        long rows = effect.inserted() + effect.updated() + effect.deleted();
        boolean erased = change.erasedKeys().isPresent();
        if (rows == 0 && !erased && !change.coversTable()) {
            return;
        }
        Target table = change.table();
        session.run(table.sql("""
                insert into highwater.unanalyzed_change as known (table_id, row_count) values ({id}, {rows})
                on conflict (table_id) do update set row_count = known.row_count + excluded.row_count""").bind("rows", rows));
        if (erased || change.coversTable()) {
            session.run(table.sql("""
                    update highwater.unanalyzed_change set analyzed_at = null, column_count = null, generation = generation + 1
                    where table_id = {id}"""));
        }
        if (erased) {
            // The purge has analyzed it.
            find(session, table, "true").forEach(due -> record(session, due));
        } else {
            analyzeIfSmall(session, table);
        }
    }

    /** Analyzes those that are new, rewritten or wider, or have changed enough. One that fails keeps no other from its turn. */
    public void analyzeDue(DataSource pool) {
        try (LoadSession session = LoadSession.open(pool)) {
            DataAccessException failure = null;
            for (Due table : due(session)) {
                try {
                    analyze(session, table);
                    record(session, table);
                } catch (DataAccessException e) {
                    failure = e;
                }
            }
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** Outside a transaction, or the lock on a table would last until all of its partitions were done, and hold up edits and refreshes. */
    private static void analyze(Session session, Due table) {
        String usualWait = session.texts(Sql.text("show lock_timeout")).get(0);
        session.run("set lock_timeout = '4s'");
        try {
            session.run("analyze " + table.name());
        } finally {
            session.texts(
                    Sql.of("select set_config('lock_timeout', {wait}, false)").bind("wait", usualWait));
        }
    }

    /** A commit waits for no lock on this account. */
    private static void analyzeIfSmall(Session session, Target table) {
        String smallAndChanged = """
                c.relkind = 'r' and pg_relation_size(c.oid) <= %d
                and (changed.column_count is distinct from c.relnatts or changed.row_count * 10 >= c.reltuples)""".formatted(SMALL_BYTES);
        for (Due due : find(session, table, smallAndChanged)) {
            session.attempt(DatabaseErrors.LOCK_NOT_AVAILABLE, () -> {
                session.run(table.sql("lock table {table} in share update exclusive mode nowait; analyze {table}"));
                record(session, due);
            });
        }
    }

    private static List<Due> find(Session session, Target table, String condition) {
        return list(
                session,
                table.sql("join pg_class c on c.oid = to_regclass({name}) and changed.table_id = {id}")
                        .bind("name", table.name()),
                condition);
    }

    private static List<Due> due(Session session) {
        return list(session, Sql.text("""
                join highwater.table_target t on t.table_id = changed.table_id
                join pg_namespace n on n.nspname = t.schema_name
                join pg_class c on c.relnamespace = n.oid and c.relname = t.table_name"""), """
                (c.relkind = 'r' or c.relkind = 'p' and c.relhassubclass)
                and (c.reltuples < 0
                     or changed.column_count is distinct from c.relnatts
                     or changed.analyzed_at is null and changed.row_count > 0
                     or changed.row_count > cast(current_setting('autovacuum_analyze_threshold') as integer)
                        + cast(current_setting('autovacuum_analyze_scale_factor') as real) * c.reltuples)""");
    }

    /** ANALYZE passes over a table that the role does not own. */
    private static List<Due> list(Session session, Sql joins, String condition) {
        return session.list(
                Sql.of("""
                        select changed.table_id, cast(cast(c.oid as regclass) as text), changed.row_count, changed.generation, c.relnatts
                        from highwater.unanalyzed_change changed {joins}
                        where pg_has_role(c.relowner, 'usage') and {condition}""").with("joins", joins).with("condition", condition),
                (row, number) ->
                        new Due(row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4), row.getInt(5)));
    }

    /** What has been committed meanwhile counts towards the next time. An ANALYZE that finds no rows leaves the old statistics. */
    private static void record(Session session, Due table) {
        session.run(Sql.of("""
                        update highwater.unanalyzed_change
                        set row_count = greatest(row_count - {seen}, 0), generation = generation + 1, column_count = {columns},
                            analyzed_at = (select clock_timestamp() from pg_class where oid = to_regclass({name}) and reltuples > 0)
                        where table_id = {id} and generation = {generation}""")
                .bind("seen", table.changedRows())
                .bind("columns", table.columnCount())
                .bind("name", table.name())
                .bind("id", table.id())
                .bind("generation", table.generation()));
    }
}
