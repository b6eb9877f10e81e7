package dev.highwater.store.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Condition;
import dev.highwater.model.OrderField;
import dev.highwater.model.OrderKey;
import dev.highwater.model.TableSpec;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.diff.ValueOrigins;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Why a key is in a table or is not, with the change that decided it.
 *
 * @param row the line in a CSV file, or the number of the row in a Parquet or Avro file
 * @param hour the hour folder of the file, or the date in its path
 * @param order what ranks the change, if that is a change log's {@code orderBy}
 * @param inDoubt whether a missing file may hold a change that should decide the key instead
 * @param badRow a quarantined row with this key, which has decided nothing
 */
public record Explanation(
        State state,
        String reason,
        @Nullable String relativePath,
        @Nullable Long row,
        @Nullable Instant lastUpdated,
        @Nullable Instant hour,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<OrderValue> order,
        boolean inDoubt,
        @JsonInclude(JsonInclude.Include.NON_NULL) TableRecords.@Nullable QuarantinedRow badRow) {

    public record OrderValue(String field, @Nullable String value) {}

    public enum State {
        PRESENT,
        DELETED,
        ERASED,
        UNKNOWN
    }

    private static final Explanation UNKNOWN = new Explanation(
            State.UNKNOWN,
            "The table has no row with this key, and remembers no delete of it",
            null,
            null,
            null,
            null,
            List.of(),
            false,
            null);

    public static final Explanation ERASED = new Explanation(
            State.ERASED,
            "The key has been erased. Whatever files say of it is passed over, until the erasure is lifted",
            null,
            null,
            null,
            null,
            List.of(),
            false,
            null);

    /** Takes one text for each column of the key, which PostgreSQL can cast to that column's type. */
    public static Explanation of(Session session, Target target, List<String> key) {
        if (Ownership.of(session, target) != Ownership.OURS) {
            return UNKNOWN;
        }
        RowSecurity.refuse(session, target);
        new Bookkeeping(session, target).require();
        List<Condition> sameKey = target.spec().keyEquals(key);
        Sql query = target.sql("""
                select change.*, file.path, file.hour,
                       exists (select from highwater.truncation
                               where (table_id, file_id, line) = ({id}, change._hw_file, change._hw_row)) as truncated
                from (select true as present, false as filtered, {at} as at, {origin}, array({unknown}) as unknown
                      from {table} holder where {sameKey}
                      union all
                      select false, _hw_filtered, _hw_at, {origin}, array[]::text[] from {deletes} holder where {sameKey}) change
                left join highwater.ledger file on file.table_id = {id} and file.file_id = change._hw_file
                order by present desc""")
                .with("at", target.lastUpdatedInstant())
                .with("unknown", new ValueOrigins(session, target).unknownIn("holder"))
                .with("sameKey", Comparisons.meets(target.spec(), "holder", sameKey));
        Explanation decided = session.list(query, (row, number) -> from(row, target.spec())).stream()
                .findFirst()
                .orElse(UNKNOWN);
        return new DoubtedKeys(session, target)
                .find(sameKey)
                .map(decided::doubted)
                .orElse(decided);
    }

    public Explanation with(TableRecords.QuarantinedRow quarantined) {
        String both = "%s. A row with this key is in quarantine, and was not applied: %s, line %d"
                .formatted(reason, quarantined.relativePath(), quarantined.line());
        return new Explanation(state, both, relativePath, row, lastUpdated, hour, order, inDoubt, quarantined);
    }

    private Explanation doubted(DoubtedKeys.DoubtedKey doubt) {
        String both =
                "%s. The key is in doubt: its winning change was taken back by a new version of %s, and files that may hold the next best are missing"
                        .formatted(reason, doubt.relativePath());
        return new Explanation(state, both, relativePath, row, lastUpdated, hour, order, true, badRow);
    }

    private static String reason(ResultSet row, TableSpec table) throws SQLException {
        if (!table.ranksChanges() && row.getInt("_hw_file") < 0) {
            return "The snapshot has this key. Its values have been the same since the file that is named";
        }
        String upsert = table.isChangeLog() && row.getInt("_hw_file") < 0
                ? "No change has come for this key since its row in an initial file"
                : "The latest change to this key is an upsert";
        if (row.getBoolean("present")) {
            String[] unknown = (String[]) row.getArray("unknown").getArray();
            return unknown.length == 0
                    ? upsert
                    : "%s. It leaves %s unchanged, but no earlier change gives a value"
                            .formatted(upsert, String.join(", ", unknown));
        }
        if (row.getBoolean("filtered")) {
            return upsert + " that does not match the table's filter";
        }
        return row.getBoolean("truncated")
                ? "A truncate came after the latest change to this key"
                : "The latest change to this key is a delete";
    }

    private static List<OrderValue> order(ResultSet row, TableSpec table) throws SQLException {
        List<OrderField> fields =
                table.input().changeFields().map(ChangeFields::orderBy).orElse(List.of());
        byte[] stored = fields.isEmpty() ? new byte[0] : row.getBytes("_hw_order");
        if (stored.length == 0) {
            return List.of();
        }
        List<@Nullable String> values =
                OrderKey.spell(stored, fields.stream().map(OrderField::type).toList());
        if (values.stream().allMatch(Objects::isNull)) {
            return List.of();
        }
        return IntStream.range(0, fields.size())
                .mapToObj(i -> new OrderValue(fields.get(i).field(), values.get(i)))
                .toList();
    }

    private static Explanation from(ResultSet row, TableSpec table) throws SQLException {
        boolean present = row.getBoolean("present");
        String reason = reason(row, table);
        Instant at = Session.instant(row, "at");
        if (at != null && !TableRows.isFinite(at)) {
            reason += ", whose lastUpdated is " + TableRows.spelled(at);
            at = null;
        }
        return new Explanation(
                present ? State.PRESENT : State.DELETED,
                reason,
                row.getString("path"),
                row.getLong("_hw_row"),
                at == null ? null : at.plusNanos(row.getInt("_hw_nanos")),
                Session.instant(row, "hour"),
                order(row, table),
                false,
                null);
    }
}
