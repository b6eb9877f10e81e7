package dev.highwater.store.schema;

import static java.util.Objects.requireNonNull;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Layout;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds what PostgreSQL's catalog tells of a table against a definition, where the one that made it is not known. */
record Structure(Session session, Target target) {

    private record Period(Instant start, Instant end) {}

    /** Its columns may be others, but those of the same name must have the same type. */
    void requireAsDeclared() {
        TableSpec spec = target.spec();
        List<String> fields = new ArrayList<>();
        if (spec.isChangeLog() != hasOrder()) {
            fields.add("input");
        }
        new Columns(session, target).ofOtherType().forEach(column -> fields.add("the type of " + column.name()));
        if (spec.hasKey()
                ? Indexes.lacksKey(session, target)
                : !indexed("_hw_key_").isEmpty()) {
            fields.add("primaryKey");
        }
        if (!isPartitionedBy(spec.layout().partitionBy())) {
            fields.add("partitionBy");
        }
        if (!indexed("_hw_cluster_").equals(spec.layout().clusterBy())) {
            fields.add("clusterBy");
        }
        if (!isDistributedBy(spec.layout().distributeBy())) {
            fields.add("distributeBy");
        }
        if (!fields.isEmpty()) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    "The definition that made %s is not on record, and this one differs from the table in %s. Take it over as it is, and edit it afterwards"
                            .formatted(target.displayName(), String.join(", ", fields)));
        }
    }

    private boolean hasOrder() {
        return session.holds(
                about(
                        "select exists (select from pg_attribute where attrelid = to_regclass({table}) and attname = '_hw_order' and attnotnull)"));
    }

    private List<String> indexed(String prefix) {
        return session.texts(about("""
                select attname
                from pg_index join pg_class c on c.oid = indexrelid, unnest(indkey) with ordinality part (number, place), pg_attribute
                where indrelid = to_regclass({table}) and starts_with(relname, {prefix}) and (attrelid, attnum) = (indrelid, number)
                order by place""").bind("prefix", prefix));
    }

    private boolean isPartitionedBy(Layout.@Nullable PartitionBy declared) {
        List<String> columns = partitionColumns("r");
        if (declared == null || !columns.equals(List.of(declared.column()))) {
            return declared == null && columns.isEmpty();
        }
        Sql periods = about("""
                select min(at) as starts_at, max(at) as ends_at
                from pg_inherits join pg_class c on c.oid = inhrelid,
                     regexp_matches(pg_get_expr(relpartbound, 0), '[(]''([^'']+)''[)]', 'g') bound,
                     lateral (select case when bound[1] ~ ':' then cast(bound[1] as timestamptz)
                                          else cast(bound[1] as timestamp) at time zone 'UTC' end) bounds (at)
                where inhparent = to_regclass({table}) group by c.oid""");
        return session
                .list(
                        periods,
                        (row, number) -> new Period(
                                requireNonNull(Session.instant(row, "starts_at")),
                                requireNonNull(Session.instant(row, "ends_at"))))
                .stream()
                .allMatch(period -> declared.grain().next(period.start()).equals(period.end()));
    }

    private boolean isDistributedBy(Layout.@Nullable DistributeBy declared) {
        List<String> buckets = session.texts(about("""
                select distinct substring(pg_get_expr(relpartbound, 0) from 'modulus ([0-9]+)')
                from pg_partition_tree(to_regclass({table})) join pg_class c on c.oid = relid
                where pg_get_expr(relpartbound, 0) ~ 'modulus'"""));
        return declared == null
                ? buckets.isEmpty()
                : partitionColumns("h").equals(List.of(declared.column()))
                        && buckets.equals(List.of(Integer.toString(declared.buckets())));
    }

    private List<String> partitionColumns(String strategy) {
        return session.texts(about("""
                select distinct attname from pg_partition_tree(to_regclass({table}))
                join pg_partitioned_table on partrelid = relid
                join pg_attribute on attrelid = relid and attnum = any(partattrs)
                where cast(partstrat as text) = {strategy}""").bind("strategy", strategy));
    }

    private Sql about(String query) {
        return Sql.of(query).bind("table", target.name());
    }
}
