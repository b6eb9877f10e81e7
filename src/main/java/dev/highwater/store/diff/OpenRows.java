package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Condition;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.KnownRows;
import dev.highwater.store.copy.OpenRowWriter;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.copy.TableScan;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Sql;
import java.util.List;

/**
 * What is left to compare where lanes have passed over {@link KnownRows}: the staged changes, and the rows that no record has
 * claimed. A claimed row whose key has other changes too is staged after all, so that the usual rules pick the winner.
 */
public record OpenRows(LoadSession session, Staging staging, TableScan scan) {

    private static final String VIEW = "_hw_open_view";

    /** A row is looked up by its address in every partition that is in scope. */
    private static final int FEW_PARTITIONS = 4;

    /** The rank of a file among those that were read. */
    public record Rank(int file, int rank) {}

    /** Needs a transaction, and holds only if the table is then still as it was scanned. Gives false if every record has to be staged. */
    public boolean collect(KnownRows known, List<Rank> ranks) {
        session.run("create temporary table _hw_open (" + OpenRowWriter.COLUMNS + ") on commit drop");
        OpenRowWriter.write(session, scan, known, "_hw_open");
        session.run("analyze _hw_open (address, file, has_twin)");
        if (!spec().hasKey()) {
            stageTwins();
        }
        Sql openRows = sql("""
                create temporary table _hw_open_rows on commit drop as
                select present.tableoid as _hw_table, present.ctid as _hw_address, {present.columns}, {present.origin}
                from _hw_open open join ({scanned}) present on {isOpen} where open.file is null""");
        if (scan.relations().size() <= FEW_PARTITIONS) {
            session.rowByRow(() -> session.run(openRows));
        } else {
            session.run(openRows);
        }
        if (spec().hasKey() && !stageContested(ranks)) {
            return false;
        }
        session.run(sql("""
                analyze _hw_open_rows (_hw_file);
                create temporary view {view} as select _hw_table as tableoid, _hw_address as ctid, {columns}, {origin} from _hw_open_rows""").with("view", VIEW));
        return true;
    }

    /** The staging, with the open rows in the place of its table. */
    public Staging narrowed() {
        return new Staging(staging.target().standIn("pg_temp", VIEW), staging.tag());
    }

    /** As {@link Reconcile#within}, for the scope that was scanned. */
    public Difference reconcile(List<Condition> scope) {
        Sql compared = new Reconcile(session, narrowed()).query(scope);
        if (spec().hasKey()) {
            return new Difference(session, staging.target(), compared);
        }
        // A row that somebody has written since stays in the difference, whose write then fails.
        Sql withMoves = sql("""
                        select * from ({compared}) compared
                        union all
                        select {UPSERT}, false, open.relation, open.address, present._hw_file, {present.period},
                               {periodAlone}, open.line, open.file, present._hw_nanos
                        from _hw_open open left join ({scanned}) present on {isOpen} where open.file is not null""").with("compared", compared).with("periodAlone", periodAlone());
        return new Difference(session, staging.target(), withMoves);
    }

    public Difference byValue(long stagedRows) {
        return new ByValue(session, narrowed(), staging.target()).difference(stagedRows);
    }

    /**
     * A claimed row stands for the record that claimed it, but one of FullData may name another file and line than that. Those
     * matter only where it ties with another of FullData, and for the message if a key must not come twice.
     */
    private boolean stageContested(List<Rank> ranks) {
        session.run(sql("""
                analyze {changes} ({key});
                create temporary table _hw_contested_rows on commit drop as
                select present.tableoid as _hw_table, present.ctid as _hw_address, {present.columns}, {present.origin}
                from {table} present
                where ({present.key}) in (select {key} from {changes})
                  and not exists (select from _hw_open open where (open.relation, open.address) = (present.tableoid, present.ctid));
                analyze _hw_contested_rows ({key})"""));
        Sql unsure = spec().ranksChanges()
                ? sql("""
                        select exists (select from _hw_contested_rows present join {changes} winner on ({present.key}) = ({winner.key})
                                       where present._hw_file < 0 and winner._hw_file < 0 and ({changed} or winner._hw_op <> {UPSERT})
                                         and ({present.lastUpdated}, present._hw_nanos) is not distinct from ({winner.lastUpdated}, winner._hw_nanos))""").with("changed", Comparisons.valuesDiffer(spec()))
                : Sql.text("select exists (select from _hw_contested_rows)");
        if (session.holds(unsure)) {
            return false;
        }
        session.run(sql("""
                        insert into {changes} ({columns}, {origin}, _hw_op, _hw_rank)
                        select {present.columns}, {present.origin}, {UPSERT}, coalesce(file.rank, {lowest})
                        from _hw_contested_rows present left join unnest({files}, {ranks}) file (id, rank) on file.id = present._hw_file""")
                .bindIds("files", ranks.stream().map(Rank::file).toList())
                .bindIds("ranks", ranks.stream().map(Rank::rank).toList())
                .bind("lowest", ranks.stream().mapToInt(Rank::rank).min().orElse(0)));
        session.run("insert into _hw_open_rows select * from _hw_contested_rows");
        return true;
    }

    /** Which of several equal rows has moved, if any, shows only when they are compared together. */
    private void stageTwins() {
        session.run(sql("""
                insert into {changes} ({columns}, {origin}, _hw_op, _hw_rank)
                select {present.columns}, open.line, open.file, present._hw_nanos, {UPSERT}, 0
                from _hw_open open join ({scanned}) present on {isOpen} where open.has_twin;
                update _hw_open set file = null where has_twin;
                analyze _hw_open (file)"""));
    }

    /** A move writes no values, so it need not carry them. */
    private String periodAlone() {
        return spec().columns().stream()
                .map(column ->
                        column.name().equals(spec().partitionColumn()) ? "present." + Sql.quote(column.name()) : "null")
                .collect(joining(", "));
    }

    private Sql sql(String template) {
        return staging.sql(template)
                .with("scanned", scan.allRowsOfRelations())
                .with("isOpen", "present.ctid = open.address and present.tableoid = open.relation");
    }

    private TableSpec spec() {
        return staging.target().spec();
    }
}
