package dev.highwater.model;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * Lets the rows of some keys pass, and hardly any others. It looks only at the columns of the key whose values are equal
 * exactly when their bits are, so a key that PostgreSQL holds equal to a wanted one always passes. Thread-safe.
 */
public final class KeySieve {

    public static final KeySieve ALL = new KeySieve(new int[0], new long[0]);

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final int[] slots;
    private final long[] wanted;

    private KeySieve(int[] slots, long[] wanted) {
        this.slots = slots;
        this.wanted = wanted;
    }

    /** If there are none, all rows pass. */
    public static List<Column> columnsOf(TableSpec table) {
        return table.primaryKey().stream()
                .map(table::column)
                .filter(column -> switch (column.type()) {
                    case INTEGER, GUID -> true;
                    case STRING -> !column.isStoredAs(StoreAs.Scalar.TIME);
                    default -> false;
                })
                .toList();
    }

    /** Each key is a row of those columns alone. */
    public static KeySieve of(TableSpec table, List<Row> keys) {
        int[] slots = columnsOf(table).stream()
                .mapToInt(column -> table.indexOf(column.name()))
                .toArray();
        int[] inKey = new int[slots.length];
        Arrays.setAll(inKey, index -> index);
        return new KeySieve(
                slots, keys.stream().mapToLong(key -> hash(key, inKey)).sorted().toArray());
    }

    /** Takes a row of the table whose key has no null. */
    public boolean passes(Row row) {
        return slots.length == 0 || Arrays.binarySearch(wanted, hash(row, slots)) >= 0;
    }

    /** How many keys it was made of. Empty if all pass. */
    public OptionalInt keyCount() {
        return slots.length == 0 ? OptionalInt.empty() : OptionalInt.of(wanted.length);
    }

    public boolean passesAllOf(KeySieve other) {
        return slots.length == 0
                || (other.slots.length > 0
                        && Arrays.stream(other.wanted).allMatch(hash -> Arrays.binarySearch(wanted, hash) >= 0));
    }

    private static long hash(Row row, int[] columns) {
        long hash = 0;
        for (int column : columns) {
            switch (row.type(column)) {
                case INTEGER -> hash = mix(hash, row.longValue(column));
                case GUID -> hash = mix(mix(hash, row.guidHigh(column)), row.guidLow(column));
                default -> {
                    byte[] text = row.buffer(column);
                    int end = row.offset(column) + row.length(column);
                    for (int at = row.offset(column); at < end; at++) {
                        hash = mix(hash, text[at]);
                    }
                }
            }
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        return (Long.rotateLeft(hash, 23) ^ value) * MULTIPLIER + 1;
    }
}
