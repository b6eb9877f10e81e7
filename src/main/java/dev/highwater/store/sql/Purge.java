package dev.highwater.store.sql;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.util.List;

/**
 * Deletes the rows of some keys so that none of their values stays in the table's statistics. ANALYZE leaves the statistics of
 * an empty table or partition as they were, but takes no sample from a single row. So each that is about to be empty is
 * analyzed before its last row goes. Needs a transaction.
 */
public record Purge(Session session, Target table) {

    private record Leaf(long oid, String name, long purged) {}

    /** Takes a query for the keys. */
    public void rowsOf(Sql keys) {
        rowsWhere(table.sql("({key}) in ({keys})").with("keys", keys));
    }

    public void rowsWhere(Sql condition) {
        session.run(table.sql("""
                create temporary table _hw_purged as
                select tableoid as _hw_table, ctid as _hw_address, row_number() over (partition by tableoid) as _hw_nth
                from {table} where {condition}""").with("condition", condition));
        List<Leaf> emptied = leaves().stream()
                .filter(leaf -> rowsIn(leaf.name(), leaf.purged() + 1) == leaf.purged())
                .toList();
        RowWrites writes = new RowWrites(session);
        writes.together(() -> {
            delete(writes, "_hw_nth > 1 or _hw_table <> all(cast('{%s}' as oid[]))".formatted(oids(emptied)));
            for (Leaf leaf : emptied) {
                session.run("analyze " + widestWithOneRow(leaf));
                delete(writes, "_hw_nth = 1 and _hw_table = " + leaf.oid());
            }
        });
        session.run("drop table _hw_purged");
        if (session.holds(table.sql("select exists (select from {table} where {condition})")
                .with("condition", condition))) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    "Something else, such as a trigger or another client, kept a row in %s. Nothing was erased"
                            .formatted(table.name()));
        }
        session.run("analyze " + table.name());
    }

    /** The table and those of its partitions that have no rows, and statistics with the values of former ones. */
    public List<String> withStaleStatistics() {
        return session.texts(Sql.of("""
                        select cast(cast(part.oid as regclass) as text)
                        from pg_class part join pg_namespace schema on schema.oid = part.relnamespace
                        where part.oid in (select to_regclass({table}) union select relid from pg_partition_tree(to_regclass({table})))
                          and exists (select from pg_stats
                                      where schemaname = schema.nspname and tablename = part.relname
                                        and (most_common_vals is not null or histogram_bounds is not null))
                        order by 1""").bind("table", table.name())).stream()
                .filter(name -> rowsIn(name, 1) == 0)
                .toList();
    }

    private List<Leaf> leaves() {
        return session.list(
                Sql.text(
                        "select _hw_table, cast(cast(_hw_table as regclass) as text), count(*) from _hw_purged group by 1"),
                (row, number) -> new Leaf(row.getLong(1), row.getString(2), row.getLong(3)));
    }

    /** A partitioned table has statistics of its own, and analyzing it takes in its partitions. */
    private String widestWithOneRow(Leaf leaf) {
        return session.texts(Sql.of("""
                        select cast(relid as text) from pg_partition_ancestors(cast({leaf} as regclass))
                          with ordinality as above (relid, height) order by height desc""").bind("leaf", leaf.name())).stream()
                .filter(name -> rowsIn(name, 2) == 1)
                .findFirst()
                .orElse(leaf.name());
    }

    private long rowsIn(String relation, long atMost) {
        return session.count(Sql.of("select count(*) from (select from {relation} limit {most}) some_rows")
                .with("relation", relation)
                .bind("most", atMost));
    }

    private void delete(RowWrites writes, String condition) {
        writes.run(table.sql("""
                delete from {table} present using (select * from _hw_purged where {condition}) purged
                where present.ctid = purged._hw_address and present.tableoid = purged._hw_table""").with("condition", condition));
    }

    private static String oids(List<Leaf> leaves) {
        return String.join(
                ",", leaves.stream().map(leaf -> Long.toString(leaf.oid())).toList());
    }
}
