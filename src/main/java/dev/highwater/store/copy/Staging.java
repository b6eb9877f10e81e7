package dev.highwater.store.copy;

import dev.highwater.model.HighwaterException;
import dev.highwater.model.Policies;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * The tables that one attempt at a refresh fills before it commits. Their names end in the attempt's tag, so that an
 * attempt which has lost its claim cannot write into those of the next.
 */
public record Staging(Target target, String tag) {

    private static final String LOAD_PREFIX = "_hw_load_";

    /** An attempt that starts over needs new names: a backup, for one, may keep it from dropping its former tables. */
    public static String tag(String attempt, int reading) {
        return reading == 1 ? attempt : "r" + reading + "_" + attempt;
    }

    /** For the rows of states that the table itself passes over. */
    public Staging ofEarlierStates() {
        return new Staging(target, "earlier_" + tag);
    }

    /** The table that a first load builds under a name that nobody uses. */
    public Target unpublished() {
        return target.standIn(target.schema(), LOAD_PREFIX + tag);
    }

    public Destination toChanges() {
        return new Destination(target.spec(), changes(), true, badRows());
    }

    public Destination toUnpublished() {
        return new Destination(target.spec(), unpublished().name(), false, badRows());
    }

    /** Needs a transaction, which does not wait for the disk: the commit checks that nothing was lost. */
    public void create(Session session) {
        session.run("set local synchronous_commit = off");
        session.run(sql("""
                create unlogged table {changes} ({declared}, {bookkeeping}, _hw_op "char" not null, _hw_rank integer not null{unchanged}{time})
                with (autovacuum_enabled = false)""")
                .with("declared", Target.definitions(target.spec().columns()))
                .with("bookkeeping", target.originDefinitions())
                .with("unchanged", target.spec().hasUnchangedValues() ? ", _hw_unchanged bytea" : "")
                .with("time", target.spec().tracking().timeField() == null ? "" : ", _hw_time timestamptz"));
        if (target.spec().policies().onBadRow() == Policies.OnBadRow.QUARANTINE) {
            session.run(sql("""
                    create unlogged table {badRows}
                        (file_id integer, line bigint, column_name text, reason text, raw text, key_digest uuid)"""));
        }
    }

    /** A crash of PostgreSQL empties unlogged tables, and a commit must not take that for files without rows. */
    public void verify(Session session, Destination destination, long rows) {
        verify(session, destination.table(), rows);
    }

    public void verify(Session session, String table, long rows) {
        if (rows > 0 && session.count(Sql.of("select count(*) from {table}").with("table", table)) != rows) {
            throw new HighwaterException(DatabaseErrors.STAGING_LOST);
        }
    }

    /** Fails rather than wait long, as it would for a backup or for a backend whose connection was lost. */
    public void drop(LoadSession session) {
        session.transaction(
                () -> session.run(sql("""
                        set local synchronous_commit = off; set local lock_timeout = '2s';
                        drop table if exists {changes}, {badRows}, {unpublished}""").with("unpublished", unpublished().name())));
    }

    /** Drops what dead attempts left behind. The live tags are asked for after listing, so none is missed. */
    public static void sweep(DataSource pool, Supplier<Set<String>> liveTags) {
        try (LoadSession session = LoadSession.open(pool)) {
            sweep(session, liveTags);
        }
    }

    private static void sweep(LoadSession session, Supplier<Set<String>> liveTags) {
        record Found(String name, String tag) {}
        List<Found> found = session.list(Sql.of("""
                        select format('%I.%I', n.nspname, c.relname), substring(c.relname from '[0-9]+_[0-9]+$')
                        from pg_class c join pg_namespace n on n.oid = c.relnamespace
                        where c.relkind in ('r', 'p')
                          and (n.nspname = 'highwater_data' and c.relname ~ '^(changes|bad_rows|receipts_[0-9a-f]+)(_earlier)?(_r[0-9]+)?_[0-9]+_[0-9]+$'
                               or c.relname ~ '^_hw_load(_r[0-9]+)?_[0-9]+_[0-9]+$' and pg_has_role(c.relowner, 'usage')
                          and (n.nspname in (select name from highwater.source)
                               or exists (select from pg_attribute where attrelid = c.oid and attname = '_hw_file')))"""), (row, number) -> new Found(row.getString(1), row.getString(2)));
        Set<String> live = liveTags.get();
        for (Found table : found) {
            if (!live.contains(table.tag())) {
                session.transaction(() -> session.attempt(
                        DatabaseErrors.LOCK_NOT_AVAILABLE,
                        () -> session.run("set local lock_timeout = '1s'; drop table if exists " + table.name())));
            }
        }
    }

    /** As {@link Target#sql}, with the further holes {@code changes} and {@code badRows}. */
    public Sql sql(String template) {
        return target.sql(template).with("changes", changes()).with("badRows", badRows());
    }

    public String changes() {
        return Target.DATA_SCHEMA + ".changes_" + tag;
    }

    public String badRows() {
        return Target.DATA_SCHEMA + ".bad_rows_" + tag;
    }
}
