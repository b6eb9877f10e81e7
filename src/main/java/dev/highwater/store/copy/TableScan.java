package dev.highwater.store.copy;

import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.postgresql.copy.CopyOut;

/**
 * Which rows a table has at one moment, and the way to read them into {@link KnownRows}. Two scans are equal only if no
 * row has been written or moved between them.
 *
 * @param inScope a condition on the row {@code present}, without parameters, which COPY does not take
 */
public record TableScan(Target table, String inScope, List<Relation> relations) {

    /** Few enough to share a table among the cores, and to be read before anybody waits long for the thread. */
    private static final long BLOCKS_IN_RANGE = 2048;

    /** A ctid after its length. */
    private static final int ADDRESS_BYTES = 10;

    /**
     * The table, or one of its partitions.
     *
     * @param name as SQL
     * @param versions the sum of a hash of each row's address and of the transaction that wrote it
     */
    record Relation(long oid, String name, long rows, long lastBlock, String versions) {}

    /** Some blocks of one of the relations. */
    public record Range(int relation, long firstBlock) {}

    public static TableScan of(Session session, Target table, String inScope) {
        Sql query = table.sql("""
                select tableoid, cast(cast(tableoid as regclass) as text), count(*), (cast(cast(max(ctid) as text) as point))[0],
                       sum(hash_record_extended(row(ctid, xmin), 0))
                from {table} present where {inScope} group by tableoid order by 1""").with("inScope", inScope);
        return new TableScan(
                table,
                inScope,
                session.list(
                        query,
                        (row, number) -> new Relation(
                                row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4), row.getString(5))));
    }

    public boolean isCurrent(Session session) {
        return equals(of(session, table, inScope));
    }

    public long rows() {
        return relations.stream().mapToLong(Relation::rows).sum();
    }

    public boolean canBeRead() {
        return !relations.isEmpty() && relations.size() <= RowAddress.MAX_RELATIONS;
    }

    /**
     * A query for {@code tableoid}, {@code ctid}, the columns and the origin. It has no condition, which could make the planner
     * expect few rows, and pair each with every row of a join.
     */
    public Sql allRowsOfRelations() {
        return Sql.join(
                " union all ",
                relations.stream()
                        .map(relation -> table.sql("select tableoid, ctid, {columns}, {origin} from only {relation}")
                                .with("relation", relation.name()))
                        .toList());
    }

    public List<Range> ranges() {
        return IntStream.range(0, relations.size())
                .boxed()
                .flatMap(relation -> LongStream.iterate(
                                0,
                                block -> block <= relations.get(relation).lastBlock(),
                                block -> block + BLOCKS_IN_RANGE)
                        .mapToObj(block -> new Range(relation, block)))
                .toList();
    }

    /** Adds no rows rather than wait for a lock, since it holds a slot that others want. */
    public void read(LoadSession session, Range range, KnownRows known) {
        String lock = "lock table only %s in access share mode nowait"
                .formatted(relations.get(range.relation()).name());
        session.transaction(() -> {
            if (session.attempt(DatabaseErrors.LOCK_NOT_AVAILABLE, () -> session.run(lock))) {
                copy(session, range, known);
            }
        });
    }

    private void copy(LoadSession session, Range range, KnownRows known) {
        Sql statement = table.sql("""
                        copy (select {columns}, {origin}, ctid from only {relation} present
                              where ctid >= '({first},0)' and ctid < '({end},0)' and {inScope})
                        to stdout (format binary)""")
                .with("relation", relations.get(range.relation()).name())
                .with("first", Long.toString(range.firstBlock()))
                .with("end", Long.toString(range.firstBlock() + BLOCKS_IN_RANGE))
                .with("inScope", inScope);
        try (KnownRows.Adder adder = known.new Adder()) {
            CopyOut copy = session.postgres().getCopyAPI().copyOut(statement.withoutParameters());

            // Each message is a row. The first also has the header, and the last has the trailer alone.
            int from = CopyEncoder.HEADER_BYTES + Short.BYTES;
            for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy(), from = Short.BYTES) {
                if (row.length > from) {
                    adder.add(row, from, row.length - ADDRESS_BYTES, addressIn(row, range));
                }
            }

        } catch (SQLException e) {
            throw DatabaseErrors.translate(e);
        }
    }

    private static RowAddress addressIn(byte[] row, Range range) {
        ByteBuffer bytes = ByteBuffer.wrap(row);
        int offsetAt = row.length - Short.BYTES;
        return new RowAddress(range.relation(), bytes.getInt(offsetAt - Integer.BYTES), bytes.getShort(offsetAt));
    }
}
