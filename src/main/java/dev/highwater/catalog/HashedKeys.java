package dev.highwater.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.Literals;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TextHasher;
import dev.highwater.store.ledger.HashCheck;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.stream.IntStream;

/** Lets users name a hashed key either by its hash or in clear. */
record HashedKeys(TableSpec table, HashingKey hashingKey) {

    /** Fails if the table's key was hashed with another secret. */
    static HashedKeys of(Session session, Target target, HashSecret secret) {
        TableSpec table = target.spec();
        return new HashedKeys(
                table,
                table.keyColumns().stream().anyMatch(Column::isHashed)
                        ? new HashCheck(session, target).keyFor(table, secret)
                        : HashingKey.THROWAWAY);
    }

    /** The key's texts as the table holds them. Those that no key could have stay, to be refused. */
    List<String> asHeld(List<String> key) {
        List<Column> columns = table.keyColumns();
        return key.size() != columns.size()
                ? key
                : IntStream.range(0, key.size())
                        .mapToObj(i -> asHeld(columns.get(i), key.get(i)))
                        .toList();
    }

    private String asHeld(Column column, String text) {
        if (!column.isHashed()
                || TextHasher.looksLikeHash(text)
                || Literals.faultOfOperand(column, text).isPresent()) {
            return text;
        }
        List<Column> alone = List.of(column);
        Row row = new Row(alone);
        ValueParser parser = new ValueParser(
                        table.withColumns(alone, List.of()), 0, Limits.DEFAULT, FileHabits.none(alone))
                .hashing(hashingKey, table);
        parser.ignoreDefault();
        parser.parse(text, row);
        return requireNonNullElse(row.text(0), "");
    }
}
