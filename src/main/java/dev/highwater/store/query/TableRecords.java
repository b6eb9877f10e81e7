package dev.highwater.store.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.FileRole;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Layout;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.Partitions;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what Highwater has recorded about a table, a page at a time. A null position means the first page. */
public record TableRecords(Session session, Target target) {

    /**
     * A file of the ledger.
     *
     * @param kind the folder that it lies in; {@code upserts} for every file of a file set
     * @param gone whether it has left the lake, which is not looked into while it is {@code skipped}
     */
    public record AppliedFile(
            String relativePath,
            FileRole kind,
            @Nullable Instant hour,
            String version,
            long bytes,
            long rowCount,
            long badRowCount,
            boolean partial,
            boolean gone,
            boolean skipped,
            UUID refreshId,
            Instant appliedAt) {}

    /** The rows of an hour's files, whether or not they won. */
    public record Hour(Instant hour, int files, long upserts, long deletes, long badRowCount, long bytes) {}

    public record QuarantinedRow(
            String relativePath, long line, @Nullable String column, String reason, String raw) {}

    public record Partition(
            String name,
            Instant from,
            Instant to,
            long rowCount,
            long bytes,
            @Nullable UUID refreshId,
            @Nullable Instant refreshedAt) {}

    public List<AppliedFile> files(@Nullable String afterPath, int limit) {
        return session.list(
                target.sql("""
                        select file.*, exists (select from highwater.skipped_file where table_id = {id} and path = file.path) as skipped
                        from highwater.ledger file
                        where table_id = {id} and not retired and path > {after} order by path limit {limit}""").bind("after", requireNonNullElse(afterPath, "")).bind("limit", limit),
                (row, number) -> new AppliedFile(
                        row.getString("path"),
                        FileRole.valueOf(row.getString("role")),
                        Session.instant(row, "hour"),
                        row.getString("version"),
                        row.getLong("bytes"),
                        row.getLong("row_count"),
                        row.getLong("bad_row_count"),
                        row.getBoolean("partial"),
                        row.getBoolean("gone") && !row.getBoolean("skipped"),
                        row.getBoolean("skipped"),
                        row.getObject("refresh_id", UUID.class),
                        requireNonNull(Session.instant(row, "applied_at"))));
    }

    /** Newest first, one for each period of the input. */
    public List<Hour> hours(@Nullable Instant before, int limit) {
        return session.list(
                target.sql("""
                        select date_trunc({period}, hour, 'UTC') as hour, count(*), sum(row_count) filter (where role = 'UPSERTS'),
                               sum(row_count) filter (where role = 'DELETES'), sum(bad_row_count), sum(bytes)
                        from highwater.ledger
                        where table_id = {id} and hour < coalesce(cast({before} as timestamptz), 'infinity')
                        group by 1 order by 1 desc limit {limit}""")
                        .bind("period", target.spec().input().period().wireName())
                        .bind("before", before)
                        .bind("limit", limit),
                (row, number) -> new Hour(
                        requireNonNull(Session.instant(row, "hour")),
                        row.getInt(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getLong(6)));
    }

    public List<QuarantinedRow> badRows(@Nullable String afterPath, long afterLine, int limit) {
        return session.list(
                target.sql("""
                        select f.path, b.* from (select * from highwater.ledger
                                                 where table_id = {id} and bad_row_count > 0 and path >= {path} order by path) f,
                             lateral (select line, column_name, reason, raw from highwater.bad_row
                                      where table_id = {id} and file_id = f.file_id
                                        and line > case when f.path = {path} then {line} else 0 end
                                      order by line limit {limit}) b
                        order by f.path, b.line limit {limit}""")
                        .bind("path", requireNonNullElse(afterPath, ""))
                        .bind("line", afterLine)
                        .bind("limit", limit),
                (row, number) -> quarantined(row));
    }

    /** The last quarantined row with this {@link KeyDigest}, by hour, path and line. */
    public Optional<QuarantinedRow> badRowOf(UUID key) {
        return session.list(target.sql("""
                        select file.path, bad.line, bad.column_name, bad.reason, bad.raw
                        from highwater.bad_row bad join highwater.ledger file using (table_id, file_id)
                        where table_id = {id} and bad.key_digest = {key}
                        order by file.hour desc nulls last, file.path desc, bad.line desc limit 1""").bind("key", key), (row, number) -> quarantined(row)).stream()
                .findFirst();
    }

    /** All time partitions, oldest first. Their bytes include their indexes and buckets. */
    public List<Partition> partitions() {
        Layout.PartitionBy partitionBy = target.spec().layout().partitionBy();
        if (partitionBy == null || Ownership.of(session, target) != Ownership.OURS) {
            return List.of();
        }
        return session.list(target.sql("""
                        select cast(cast(p.oid as regclass) as text), p.starts_at, s.row_count, s.refresh_id, s.refreshed_at,
                               (select sum(pg_total_relation_size(relid)) from pg_partition_tree(p.oid)) as bytes
                        from ({partitions}) p
                        left join highwater.partition_state s on s.table_id = {id} and s.starts_at = p.starts_at
                        order by p.starts_at""").with("partitions", Partitions.existing(target)), (row, number) -> {
            Instant from = requireNonNull(Session.instant(row, "starts_at"));
            return new Partition(
                    row.getString(1),
                    from,
                    partitionBy.grain().next(from),
                    row.getLong("row_count"),
                    row.getLong("bytes"),
                    row.getObject("refresh_id", UUID.class),
                    Session.instant(row, "refreshed_at"));
        });
    }

    private static QuarantinedRow quarantined(ResultSet row) throws SQLException {
        return new QuarantinedRow(
                row.getString(1), row.getLong(2), row.getString(3), row.getString(4), row.getString(5));
    }
}
