package dev.highwater.store.diff;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.sql.RowWrites;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a commit has to write: a row for each row to insert, rewrite or remove, and for each delete to remember. It lies
 * in a temporary table that only this class names, so that every kind of refresh counts and writes in the same way.
 */
public final class Difference {

    /** The columns that say which present row, if any, a change replaces. */
    static final String OLD_ROW = """
            present.tableoid as _hw_old_table, present.ctid as _hw_old_row, present._hw_file as _hw_old_file,
            {present.period} as _hw_old_period""";

    private record Counts(long inserts, long rewrites, long updates, long removals, long absent, long forgotten) {

        Counts withMoves(long moves) {
            return new Counts(inserts - moves, rewrites + moves, updates, removals - moves, absent, forgotten - moves);
        }
    }

    private final Session session;
    private final Target target;
    private final Counts counts;

    /**
     * Runs a query for {@code _hw_op}, {@code _hw_changed}, {@link #OLD_ROW}, the declared columns and the origin. In
     * that order, a statement can pass over the rows of other statements without unpacking them.
     */
    Difference(Session session, Target target, Sql query) {
        this.session = session;
        this.target = target;
        session.run(Sql.of("create temporary table _hw_difference on commit drop as {query}")
                .with("query", query));
        Counts found = count(session, target);
        boolean rowsMayMove = !target.spec().hasKey()
                && found.inserts() > 0
                && found.removals() > 0
                && anyValuesRecur(session, target);
        this.counts = rowsMayMove ? found.withMoves(pairMoves(session, target)) : found;
    }

    private static Counts count(Session session, Target target) {
        return session.one(
                target.sql("""
                select count(*) filter (where _hw_op = {UPSERT} and _hw_old_row is null),
                       count(*) filter (where _hw_op = {UPSERT} and _hw_old_row is not null),
                       count(*) filter (where _hw_op = {UPSERT} and _hw_old_row is not null and _hw_changed),
                       count(*) filter (where _hw_op <> {UPSERT} and _hw_old_row is not null),
                       count(*) filter (where _hw_op in ({DELETE}, {FILTERED})),
                       count(*) filter (where _hw_op = {FORGET})
                from _hw_difference"""),
                (row, number) -> new Counts(
                        row.getLong(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getLong(6)));
    }

    /** A cheap hash mostly shows that nothing has moved, at a fraction of the cost of pairing. */
    private static boolean anyValuesRecur(Session session, Target target) {
        return session.holds(target.sql("""
                select exists (select hash_record_extended(row({columns}), 0) from _hw_difference where _hw_op <> {UPSERT}
                               intersect
                               select hash_record_extended(row({columns}), 0) from _hw_difference where _hw_op = {UPSERT} and _hw_old_row is null)"""));
    }

    /**
     * Without a key, a row that has moved to another line or file is found as a removal and an insertion. This makes
     * one rewrite of each such pair, so that the row stays, with whatever users have hung on it. Counts the pairs.
     */
    private static long pairMoves(Session session, Target target) {
        session.run(target.sql("""
                create temporary table _hw_pairs on commit drop as
                select min(change) filter (where _hw_op = {UPSERT}) as come, min(change) filter (where _hw_op <> {UPSERT}) as gone
                from (select *, row_number() over (partition by spelled, _hw_op order by file, change) as nth
                      from (select ctid as change, _hw_op, coalesce(_hw_old_file, _hw_file) as file, {spelled} as spelled
                            from _hw_difference where _hw_op <> {UPSERT} or _hw_old_row is null) changes) numbered
                group by spelled, nth having count(*) = 2""").with("spelled", Comparisons.spelled(target)));
        return session.rowByRow(() -> session.run(Sql.text("""
                with gone as (delete from _hw_difference diff using _hw_pairs pair where diff.ctid = pair.gone
                              returning pair.come, _hw_old_table, _hw_old_row, _hw_old_file, _hw_old_period)
                update _hw_difference diff
                set (_hw_changed, _hw_old_table, _hw_old_row, _hw_old_file, _hw_old_period)
                  = (false, gone._hw_old_table, gone._hw_old_row, gone._hw_old_file, gone._hw_old_period)
                from gone where diff.ctid = gone.come""")));
    }

    public Target table() {
        return target;
    }

    public Effect effect() {
        return new Effect(counts.inserts(), counts.updates(), counts.removals());
    }

    /** How many rows go because a file has a delete for their key. */
    public long explicitDeletes() {
        return session.count(
                target.sql("select count(*) from _hw_difference where _hw_op = {DELETE} and _hw_old_row is not null"));
    }

    /** How many more rows the table has afterwards. */
    public long gain() {
        return counts.inserts() - counts.removals();
    }

    /** A query for the rows that go, and for the old values of those that change. It holds until {@link #apply}. */
    public Sql oldRows() {
        return withOldRows(target.spec().hasKey() ? """
                select {present.columns} from {table} present, _hw_difference diff
                where (diff._hw_op <> {UPSERT} or diff._hw_changed) and {replaced}""" : """
                select {columns} from _hw_difference where _hw_op <> {UPSERT}""");
    }

    /** The same for the rows that go alone. */
    public Sql removedRows() {
        return target.spec().hasKey()
                ? withOldRows(
                        "select {present.columns} from {table} present, _hw_difference diff where diff._hw_op <> {UPSERT} and {replaced}")
                : oldRows();
    }

    /** A query for the key of each change that comes from none of these files. */
    public Sql keysOutside(Collection<Integer> fileIds) {
        return target.sql("select {key} from _hw_difference where _hw_file is null or _hw_file <> all({files})")
                .bindIds("files", fileIds);
    }

    /**
     * A query for the rows that come, and for the new values of those that change, with {@code _hw_is_new} to tell them
     * apart. A row that only moves is in neither.
     */
    public Sql newRows() {
        return target.sql(
                "select {columns}, _hw_old_row is null as _hw_is_new from _hw_difference where _hw_op = {UPSERT} and (_hw_old_row is null or _hw_changed)");
    }

    /** A query for the {@code period} of each row that is written or replaced, with a {@code gain} of 1 or -1. */
    public Sql gainsByPeriod() {
        return target.sql("""
                select {period} as period, 1 as gain from _hw_difference where _hw_op = {UPSERT}
                union all
                select _hw_old_period, -1 from _hw_difference where _hw_old_row is not null""");
    }

    /** Those of the files whose rows would be removed or replaced. */
    public List<Integer> touches(Collection<Integer> fileIds) {
        return session.list(
                Sql.of("select distinct _hw_old_file from _hw_difference where _hw_old_file = any({files})")
                        .bindIds("files", fileIds),
                (row, number) -> row.getInt(1));
    }

    /** The tables and partitions in which rows are removed or replaced. */
    public List<String> touchedTables() {
        return session.texts(Sql.of("""
                select cast(cast(_hw_old_table as regclass) as text)
                from _hw_difference where _hw_old_table is not null group by _hw_old_table"""));
    }

    /** Removes before it adds, so that a unique index of the user's lets a value pass from one row to another. */
    public void apply() {
        new RowWrites(session).together(() -> {
            write(counts.removals(), this::remove);
            write(counts.rewrites(), this::rewrite);
            write(counts.inserts(), this::insert);
        });
        session.rowByRow(() -> {
            if (target.spec().hasKey() && counts.inserts() + counts.forgotten() > 0) {
                forgetDeletes();
            }
            if (counts.absent() > 0) {
                rememberDeletes();
            }
            return counts;
        });
    }

    /** After a reconcile of the whole table, only the deletes that it found are to be remembered. */
    public void forgetOtherDeletes() {
        if (target.spec().hasKey()) {
            session.run(target.sql("""
                    delete from {deletes} remembered
                    where not exists (select from _hw_difference diff
                                      where ({diff.key}) = ({remembered.key}) and diff._hw_op in ({DELETE}, {FILTERED}))"""));
        }
    }

    private void write(long expected, Supplier<Sql> statement) {
        if (expected > 0 && new RowWrites(session).run(statement.get()) != expected) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    "Something else, such as a trigger or another client, wrote to %s during the refresh. Nothing was changed"
                            .formatted(target.displayName()));
        }
    }

    private Sql remove() {
        return withOldRows(
                "delete from {table} present using _hw_difference diff where diff._hw_op <> {UPSERT} and {replaced}");
    }

    /** A row without a key is rewritten only if it has moved. */
    private Sql rewrite() {
        String assignment = target.spec().hasKey()
                ? "({columns}, {origin}) = ({diff.columns}, {diff.origin}){stamp}"
                : "({origin}) = ({diff.origin})";
        return withOldRows(
                        "update {table} present set {assignment} from _hw_difference diff where diff._hw_op = {UPSERT} and {replaced}")
                .with(
                        "assignment",
                        target.sql(assignment)
                                .with(
                                        "stamp",
                                        ifStamped(
                                                ", {loadedAt} = case when diff._hw_changed then {now} else present.{loadedAt} end")));
    }

    private Sql insert() {
        List<String> clusterBy = target.spec().layout().clusterBy();
        return target.sql("""
                insert into {table} ({columns}, {origin}{loadedAt})
                select {columns}, {origin}{now} from _hw_difference where _hw_op = {UPSERT} and _hw_old_row is null {order}""")
                .with("order", clusterBy.isEmpty() ? "" : "order by " + Sql.quoteAll(clusterBy))
                .with("loadedAt", ifStamped(", {loadedAt}"))
                .with("now", ifStamped(", {now}"));
    }

    /** The piece of a statement, or nothing for a table without {@code loadedAt}. */
    private Sql ifStamped(String piece) {
        String loadedAt = target.spec().tracking().loadedAt();
        return loadedAt == null
                ? Sql.text("")
                : Sql.of(piece)
                        .with("loadedAt", Sql.quote(loadedAt))
                        .with("now", new CommitTime(session, target).expression());
    }

    /** Any condition on {@code present} alone could make the planner expect few rows, and compare each with every change. */
    private Sql withOldRows(String statement) {
        String sameRow =
                "diff._hw_old_row is not null and present.ctid = diff._hw_old_row and present.tableoid = diff._hw_old_table";
        String samePeriod =
                target.spec().partitionColumn() == null ? "" : " and {present.period} = diff._hw_old_period";
        return target.sql(statement).with("replaced", target.sql(sameRow + samePeriod));
    }

    private void forgetDeletes() {
        session.run(target.sql("""
                delete from {deletes} remembered using _hw_difference diff
                where ({remembered.key}) = ({diff.key}) and diff._hw_op in ({UPSERT}, {FORGET}) and diff._hw_old_row is null"""));
    }

    private void rememberDeletes() {
        session.run(target.sql("""
                insert into {deletes} as remembered ({key}, _hw_at, {origin}, _hw_filtered)
                select {key}, {lastUpdated}, {origin}, _hw_op = {FILTERED} from _hw_difference where _hw_op in ({DELETE}, {FILTERED})
                on conflict ({key}) do update
                set (_hw_at, {origin}, _hw_filtered) = (excluded._hw_at, {excluded.origin}, excluded._hw_filtered)
                where (remembered._hw_at, {remembered.origin}, remembered._hw_filtered)
                      is distinct from (excluded._hw_at, {excluded.origin}, excluded._hw_filtered)"""));
    }
}
