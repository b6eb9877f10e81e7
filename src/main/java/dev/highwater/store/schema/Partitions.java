package dev.highwater.store.schema;

import static java.util.Objects.requireNonNull;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Grain;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.StoreAs;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Makes the time partitions and hash buckets of a table. PostgreSQL's catalog is the truth about which exist. */
public final class Partitions {

    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuuMMddHH", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Partitions() {}

    /**
     * Attaches the partitions that are missing, each in a short transaction that lets readers pass.
     *
     * @param starts where the needed partitions begin
     */
    public static void ensure(LoadSession session, Target target, String tag, Set<Instant> starts, Limits limits) {
        missing(session, target, starts, limits).forEach(start -> add(session, target, tag, start));
    }

    static void add(LoadSession session, Target target, String tag, Instant start) {
        Grain grain = requireNonNull(target.spec().layout().partitionBy()).grain();
        session.transaction(
                () -> attach(session, target, "_hw_" + tag + "_" + NAME.format(start), start, grain.next(start)));
    }

    /** Those of the partitions that do not exist. Fails if they would be too many. */
    public static Set<Instant> missing(Session session, Target target, Set<Instant> starts, Limits limits) {
        Layout layout = target.spec().layout();
        if (layout.partitionBy() == null || starts.isEmpty()) {
            return Set.of();
        }
        List<Instant> present =
                session.list(existing(target), (row, number) -> requireNonNull(Session.instant(row, "starts_at")));
        Set<Instant> missing = new TreeSet<>(starts);
        present.forEach(missing::remove);
        if (!missing.isEmpty()) {
            requireWithinLimit(present.size() + missing.size(), layout, limits);
        }
        return missing;
    }

    /** The partitions that the table lacks for the upserts among the staged changes that the query gives. */
    public static Set<Instant> neededBy(Session session, Sql changes, Target target, Limits limits) {
        Layout.PartitionBy partitionBy = target.spec().layout().partitionBy();
        if (partitionBy == null) {
            return Set.of();
        }
        Sql query = target.sql("""
                select date_trunc('{grain}', cast({period} as timestamptz)) as starts_at from ({rows}) staged where _hw_op = {UPSERT}
                except select starts_at from ({existing}) present limit {limit}""")
                .with("grain", partitionBy.grain().wireName())
                .with("rows", changes)
                .with("existing", existing(target))
                .bind("limit", limits.maxPartitions() + 1);
        return Set.copyOf(session.list(query, (row, number) -> requireNonNull(Session.instant(row, "starts_at"))));
    }

    public static void requireWithinLimit(int periods, Layout layout, Limits limits) {
        if ((long) periods * layout.buckets() > limits.maxPartitions()) {
            throw new HighwaterException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The table would have more than %d partitions. Look for stray dates in the partition column, choose a coarser grain or fewer buckets, or raise HIGHWATER_LIMITS_MAX_PARTITIONS"
                            .formatted(limits.maxPartitions()));
        }
    }

    /** A query for the {@code oid} and the {@code starts_at} of each time partition. */
    public static Sql existing(Target target) {
        Column column = target.spec().column(requireNonNull(target.spec().partitionColumn()));
        boolean hasNoZone = column.type() == ColumnType.DATE || column.isStoredAs(StoreAs.Scalar.TIMESTAMP);
        return Sql.of("""
                select oid, {start} as starts_at
                from (select c.oid, split_part(pg_get_expr(c.relpartbound, 0), '''', 2) as bound
                      from pg_inherits i join pg_class c on c.oid = i.inhrelid
                      where i.inhparent = to_regclass({table})) partitions
                where bound <> ''""")
                .with("start", hasNoZone ? "cast(bound as timestamp) at time zone 'UTC'" : "cast(bound as timestamptz)")
                .bind("table", target.name());
    }

    static String clause(Layout layout) {
        Layout.PartitionBy partitionBy = layout.partitionBy();
        return partitionBy == null
                ? hashClause(layout)
                : "partition by range (" + Sql.quote(partitionBy.column()) + ")";
    }

    static void addBuckets(Session session, Target target, String parent, String prefix) {
        Layout layout = target.spec().layout();
        for (int bucket = 0; layout.distributeBy() != null && bucket < layout.buckets(); bucket++) {
            session.run("create table %s.%s partition of %s for values with (modulus %d, remainder %d) %s"
                    .formatted(
                            Sql.quote(target.schema()),
                            Sql.quote(prefix + "_b" + bucket),
                            parent,
                            layout.buckets(),
                            bucket,
                            NewTable.STORAGE));
        }
    }

    private static String hashClause(Layout layout) {
        Layout.DistributeBy distributeBy = layout.distributeBy();
        return distributeBy == null ? "" : "partition by hash (" + Sql.quote(distributeBy.column()) + ")";
    }

    private static void attach(Session session, Target target, String name, Instant start, Instant end) {
        String partition = Sql.quote(target.schema()) + "." + Sql.quote(name);
        String buckets = hashClause(target.spec().layout());
        session.run("set local lock_timeout = '30s'; set local synchronous_commit = off");
        session.run(target.sql(
                        "create table {partition} (like {table} including defaults including constraints including generated) {storage}")
                .with("partition", partition)
                .with("storage", buckets.isEmpty() ? NewTable.STORAGE : buckets));
        addBuckets(session, target, partition, name);
        Grants.revokeDefaults(session, partition);
        session.run(
                target.sql("alter table {table} attach partition {partition} for values from ('{start}') to ('{end}')")
                        .with("partition", partition)
                        .with("start", requireNonNull(Sql.timestamp(start)))
                        .with("end", requireNonNull(Sql.timestamp(end))));
        Ownership.require(session, target);
        Replication.identify(session, target, partition);
    }
}
