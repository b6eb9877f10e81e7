package dev.highwater.store.query;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.RowJson;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a table's {@link KeysInDoubt} for the API. */
public record DoubtedKeys(Session session, Target target) {

    /**
     * One of them.
     *
     * @param key a text for each column of the key
     * @param relativePath the file that took back its winning change
     */
    public record DoubtedKey(@JsonIgnore long position, List<String> key, String relativePath) {}

    /** In the order in which they came into doubt. */
    public List<DoubtedKey> after(long position, int limit) {
        if (!target.spec().hasKey()) {
            return List.of();
        }
        return session.list(
                where(Sql.of("_hw_doubt > {position} order by _hw_doubt limit {limit}")
                        .bind("position", position)
                        .bind("limit", limit)),
                (row, number) -> from(row));
    }

    Optional<DoubtedKey> find(List<Condition> sameKey) {
        return session
                .list(where(Comparisons.meets(target.spec(), "doubt", sameKey)), (row, number) -> from(row))
                .stream()
                .findFirst();
    }

    private Sql where(Sql condition) {
        return target.sql("""
                select doubt._hw_doubt, file.path, {values} from ({doubts}) doubt
                join highwater.ledger file on file.table_id = {id} and file.file_id = doubt._hw_file
                where {condition}""")
                .with(
                        "values",
                        target.spec().keyColumns().stream()
                                .map(column -> RowValues.selected("doubt." + Sql.quote(column.name()), column))
                                .collect(joining(", ")))
                .with("doubts", new KeysInDoubt(session, target).query())
                .with("condition", condition);
    }

    private DoubtedKey from(ResultSet row) throws SQLException {
        List<String> key = new ArrayList<>();
        for (Column column : target.spec().keyColumns()) {
            key.add(RowJson.spelled(column, RowValues.text(row, 3 + key.size(), column)));
        }
        return new DoubtedKey(row.getLong(1), List.copyOf(key), row.getString(2));
    }
}
