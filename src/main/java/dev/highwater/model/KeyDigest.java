package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.UUID;

/** Stands for a key of any types and length, and is the same for keys that PostgreSQL holds equal. It is stored, so it must not change. */
public final class KeyDigest {

    private final StringBuilder values = new StringBuilder();

    /** Takes the key's next value, which is not null. */
    public void add(Row row, int column) {
        String text = row.type(column) == ColumnType.DECIMAL
                ? row.decimal(column).stripTrailingZeros().toString()
                : requireNonNull(row.storedText(column));
        values.append(text).append('\0');
    }

    public UUID value() {
        return UUID.nameUUIDFromBytes(values.toString().getBytes(UTF_8));
    }
}
