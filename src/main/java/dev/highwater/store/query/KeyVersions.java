package dev.highwater.store.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a table's history has of one key.
 *
 * @param versions the newest {@link #LIMIT}, oldest first
 * @param versionsOmitted how many older ones there are
 */
public record KeyVersions(List<KeyVersion> versions, long versionsOmitted) {

    private static final int LIMIT = 1000;

    /**
     * One state of the row. Its times are texts, because either can be infinite.
     *
     * @param validTo exclusive; null for the present version
     */
    public record KeyVersion(
            String validFrom,
            @Nullable String validTo,
            JsonNode row,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String relativePath,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long line) {}

    /** Takes the key as {@link Explanation#of} does. */
    public static KeyVersions of(Session session, Target target, List<String> key) {
        return new CompanionLookup(session, target)
                .history()
                .map(history -> read(session, history, key))
                .orElse(new KeyVersions(List.of(), 0));
    }

    private static KeyVersions read(Session session, Target history, List<String> key) {
        Sql sameKey =
                Comparisons.meets(history.spec(), "version", history.spec().keyEquals(key));
        RowValues values = new RowValues(session, history);
        Sql newest = history.sql("""
                select {values}, _hw_valid_from, _hw_valid_to, file.path as _hw_path, _hw_row
                from (select * from {table} version where {sameKey} order by _hw_valid_from desc limit {limit}) version
                left join highwater.history_file file on (file.table_id, file.file_id) = ({id}, _hw_source)
                order by _hw_valid_from""")
                .with("values", values.selectList("version"))
                .with("sameKey", sameKey)
                .bind("limit", LIMIT);
        List<KeyVersion> versions = session.list(newest, (row, number) -> version(row, values));
        long all = versions.size() < LIMIT
                ? versions.size()
                : session.count(history.sql("select count(*) from {table} version where {sameKey}")
                        .with("sameKey", sameKey));
        return new KeyVersions(versions, Math.max(0, all - LIMIT));
    }

    private static KeyVersion version(ResultSet row, RowValues values) throws SQLException {
        OffsetDateTime to = row.getObject("_hw_valid_to", OffsetDateTime.class);
        String path = row.getString("_hw_path");
        long line = row.getLong("_hw_row");
        return new KeyVersion(
                TableRows.spelled(
                        row.getObject("_hw_valid_from", OffsetDateTime.class).toInstant()),
                to == null ? null : TableRows.spelled(to.toInstant()),
                values.read(row),
                path,
                path == null || line <= 0 ? null : line);
    }
}
