package dev.highwater.store.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.Column;
import dev.highwater.model.KeySieve;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** Makes a {@link KeySieve} of the keys that a query gives. */
final class Sieves {

    /** They are on the heap for a moment, and a key can have 2.7 KB. */
    static final int MAX_KEYS = 10_000;

    private Sieves() {}

    /** For too many keys, one that lets all pass. */
    static KeySieve of(Session session, TableSpec table, Sql keys) {
        List<Column> columns = KeySieve.columnsOf(table);
        if (columns.isEmpty()) {
            return KeySieve.ALL;
        }
        List<Row> found = session.list(
                Sql.of("select {sifted} from ({keys}) wanted limit {limit}")
                        .with(
                                "sifted",
                                Sql.quoteAll(columns.stream().map(Column::name).toList()))
                        .with("keys", keys)
                        .bind("limit", MAX_KEYS + 1),
                (result, number) -> rowOf(result, columns));
        return found.size() > MAX_KEYS ? KeySieve.ALL : KeySieve.of(table, found);
    }

    private static Row rowOf(ResultSet result, List<Column> columns) throws SQLException {
        Row key = new Row(columns);
        for (int column = 0; column < columns.size(); column++) {
            switch (columns.get(column).type()) {
                case INTEGER -> key.setLong(column, result.getLong(column + 1));
                case GUID -> {
                    UUID value = result.getObject(column + 1, UUID.class);
                    key.setGuid(column, value.getMostSignificantBits(), value.getLeastSignificantBits());
                }
                default -> {
                    byte[] text = result.getString(column + 1).getBytes(UTF_8);
                    key.setBytes(column, text, 0, text.length);
                }
            }
        }
        return key;
    }
}
