package dev.highwater.store.ledger;

import dev.highwater.model.Checksum;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TimeRange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which version of each file a table's rows reflect, and the rows of those files that are in quarantine. */
public record Ledger(Session session, Target target) {

    /** A statement is spelled out on the heap several times over. */
    private static final int MAX_BATCH = 5000;

    private static final int MAX_DATED = 1000;

    /** The entries without an hour or a date, and those from this time on, or of any time. */
    public List<LedgerEntry> entries(@Nullable Instant fromHour) {
        return session.list(target.sql("""
                        select * from highwater.ledger where table_id = {id} and hour is null and path_date is null and not retired
                union all
                select * from highwater.ledger
                where table_id = {id} and hour is null and path_date >= coalesce(cast({from} as timestamptz), '-infinity')
                  and not retired
                union all
                        select * from highwater.ledger
                        where table_id = {id} and hour >= coalesce(cast({from} as timestamptz), '-infinity')""").bind("from", fromHour), (row, number) -> entry(row));
    }

    public LedgerEntry.UsedIds usedIds() {
        return session.one(
                target.sql(
                        "select least(min(file_id), 0), greatest(max(file_id), 0) from highwater.ledger where table_id = {id}"),
                (row, number) -> new LedgerEntry.UsedIds(row.getInt(1), row.getInt(2)));
    }

    /** Records the files that were read, and replaces their quarantined rows with the staged ones. */
    public void record(List<LedgerEntry> entries, Staging staging, Stamp stamp) {
        if (entries.isEmpty()) {
            return;
        }
        for (int first = 0; first < entries.size(); first += MAX_BATCH) {
            upsert(entries.subList(first, Math.min(entries.size(), first + MAX_BATCH)), stamp);
        }
        session.run(target.sql("delete from highwater.bad_row where table_id = {id} and file_id = any({files})")
                .bindIds("files", LedgerEntry.ids(entries)));
        long badRows = entries.stream().mapToLong(LedgerEntry::badRowCount).sum();
        if (badRows > 0) {
            staging.verify(session, staging.badRows(), badRows);
            session.run(staging.sql("insert into highwater.bad_row select {id}, * from {badRows}"));
        }
    }

    /** Gives the entries without an hour the dates of their paths, where they lack them. */
    public void dateByPath(Function<String, Optional<Instant>> dateOf) {
        record Undated(int id, String path) {}
        List<Undated> undated =
                session.list(target.sql("""
                select file_id, path from highwater.ledger
                where table_id = {id} and hour is null and path_date is null and role = 'UPSERTS' and not retired
                        order by file_id"""), (row, number) -> new Undated(row.getInt(1), row.getString(2)));
        for (int first = 0; first < undated.size(); first += MAX_DATED) {
            List<Undated> batch = undated.subList(first, Math.min(undated.size(), first + MAX_DATED));
            // No join: the planner takes a ledger that has just been filled for empty, and would pair each entry with
            // each date.
            session.run(target.sql("""
                            update highwater.ledger set path_date = (select {dates})[array_position({files}, file_id)]
                            where table_id = {id} and file_id between {lowest} and {highest} and file_id = any({files})""")
                    .bindIds("files", batch.stream().map(Undated::id).toList())
                    .bind("lowest", batch.get(0).id())
                    .bind("highest", batch.get(batch.size() - 1).id())
                    .bindEach(
                            "dates",
                            "timestamptz",
                            batch,
                            file -> dateOf.apply(file.path()).orElse(null)));
        }
    }

    /** Notes that applied files have left the lake, or have come back. */
    public void markGone(Collection<Integer> fileIds, boolean gone) {
        onFiles(
                "update highwater.ledger set gone = " + gone + " where table_id = {id} and file_id = any({files})",
                fileIds);
    }

    /** Notes that some rows of these files were removed, so that they are read again if they come back. */
    public void markPartial(Collection<Integer> fileIds) {
        onFiles("update highwater.ledger set partial = true where table_id = {id} and file_id = any({files})", fileIds);
    }

    /** Has every file read again. */
    public void markAllPartial() {
        markPartial(LedgerEntry.ids(entries(null)));
    }

    /** Notes for each of these files whether a former version of it has left keys in doubt. */
    public void markOutlived(Collection<Integer> fileIds) {
        onFiles("""
                update highwater.ledger
                set outlived = file_id in (select file_id from highwater.key_in_doubt where table_id = {id})
                where table_id = {id} and file_id = any({files})""", fileIds);
    }

    /** In order. */
    public List<String> pathsOf(Collection<Integer> fileIds) {
        return session.texts(target.sql(
                        "select path from highwater.ledger where table_id = {id} and file_id = any({files}) order by path")
                .bindIds("files", fileIds));
    }

    /** For when every row is derived again, and so names the version of the file that holds it now. */
    public void forgetFormerOrigins() {
        session.run(target.sql("update highwater.ledger set outlived = false where table_id = {id} and outlived"));
        session.run(target.sql("delete from highwater.ledger where table_id = {id} and heir is not null"));
    }

    public List<LedgerEntry> outlived() {
        return session.list(
                target.sql("select * from highwater.ledger where table_id = {id} and outlived"),
                (row, number) -> entry(row));
    }

    /** Takes files out of the ledger. Those of FullData keep their path, because rows may still name them. */
    public void remove(Collection<Integer> fileIds) {
        onFiles("delete from highwater.bad_row where table_id = {id} and file_id = any({files})", fileIds);
        onFiles(
                "delete from highwater.ledger where table_id = {id} and file_id = any({files}) and file_id > 0",
                fileIds);
        onFiles("update highwater.ledger set retired = true where table_id = {id} and file_id = any({files})", fileIds);
    }

    public void clear() {
        session.run(target.sql("delete from highwater.bad_row where table_id = {id}"));
        session.run(target.sql("delete from highwater.ledger where table_id = {id}"));
    }

    /** The retired files whose rows have moved into these files. */
    public List<Integer> movedInto(List<Integer> files) {
        return files.isEmpty()
                ? List.of()
                : session.list(
                        target.sql("select file_id from highwater.ledger where table_id = {id} and heir = any({files})")
                                .bindIds("files", files),
                        (row, number) -> row.getInt(1));
    }

    private void onFiles(String statement, Collection<Integer> fileIds) {
        if (!fileIds.isEmpty()) {
            session.run(target.sql(statement).bindIds("files", fileIds));
        }
    }

    private void upsert(List<LedgerEntry> entries, Stamp stamp) {
        session.run(target.sql("""
                insert into highwater.ledger (table_id, file_id, path, role, hour, version, bytes, checksum, row_count, bad_row_count,
                                              range_first, range_last, partial, gone, retired, refresh_id, applied_at)
                select {id}, *, false, false, {refresh}, {at}
                from unnest({ids}, {paths}, {roles}, {hours}, {versions}, {bytes}, {checksums}, {rows}, {badRows},
                            {firsts}, {lasts}, {partial})
                on conflict (table_id, file_id) do update
                set (hour, path_date, version, bytes, checksum, differing_version, row_count, bad_row_count,
                     range_first, range_last, partial, gone, refresh_id, applied_at)
                  = (excluded.hour, null, excluded.version, excluded.bytes, excluded.checksum, null, excluded.row_count, excluded.bad_row_count,
                     excluded.range_first, excluded.range_last, excluded.partial, false, excluded.refresh_id, excluded.applied_at)""")
                .bind("refresh", stamp.refreshId())
                .bind("at", stamp.at())
                .bindEach("ids", "integer", entries, LedgerEntry::id)
                .bindEach("paths", "text", entries, LedgerEntry::path)
                .bindEach("roles", "text", entries, LedgerEntry::role)
                .bindEach("hours", "timestamptz", entries, LedgerEntry::hour)
                .bindEach("versions", "text", entries, LedgerEntry::version)
                .bindEach("bytes", "bigint", entries, LedgerEntry::bytes)
                .bindEach("checksums", "text", entries, LedgerEntry::checksum)
                .bindEach("rows", "bigint", entries, LedgerEntry::rowCount)
                .bindEach("badRows", "bigint", entries, LedgerEntry::badRowCount)
                .bindEach(
                        "firsts",
                        "timestamptz",
                        entries,
                        entry -> entry.range() == null ? null : entry.range().first())
                .bindEach(
                        "lasts",
                        "timestamptz",
                        entries,
                        entry -> entry.range() == null ? null : entry.range().last())
                .bindEach("partial", "boolean", entries, LedgerEntry::partial));
    }

    private static LedgerEntry entry(ResultSet row) throws SQLException {
        Instant first = Session.instant(row, "range_first");
        Instant last = Session.instant(row, "range_last");
        String checksum = row.getString("checksum");
        return new LedgerEntry(
                row.getInt("file_id"),
                row.getString("path"),
                FileRole.valueOf(row.getString("role")),
                Session.instant(row, "hour"),
                row.getString("version"),
                row.getLong("bytes"),
                checksum == null ? null : new Checksum(checksum),
                row.getLong("row_count"),
                row.getLong("bad_row_count"),
                first == null || last == null ? null : new TimeRange(first, last),
                row.getBoolean("partial"),
                row.getBoolean("gone"));
    }
}
