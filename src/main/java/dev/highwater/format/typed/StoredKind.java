package dev.highwater.format.typed;

import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import org.jspecify.annotations.Nullable;

/** What a field's physical and logical types mean together, under Parquet's names for them. */
public enum StoredKind {
    BOOLEAN(ColumnType.BOOLEAN),
    INT32(ColumnType.INTEGER),
    UINT32(ColumnType.INTEGER),
    INT64(ColumnType.INTEGER),
    UINT64(ColumnType.DECIMAL),
    FLOAT16(ColumnType.DOUBLE),
    FLOAT(ColumnType.DOUBLE),
    DOUBLE(ColumnType.DOUBLE),
    DECIMAL(ColumnType.DECIMAL),
    DATE(ColumnType.DATE),
    TIME(ColumnType.STRING),
    TIMESTAMP(ColumnType.DATETIME),
    INT96(ColumnType.DATETIME),
    INTERVAL(ColumnType.STRING),
    /** An integer that counts months, which only a table's schema can tell. */
    MONTHS(ColumnType.STRING),
    /** Likewise. */
    MICROSECONDS(ColumnType.STRING),
    UUID(ColumnType.GUID),
    STRING(ColumnType.STRING),
    JSON(ColumnType.JSON),
    BINARY(ColumnType.BINARY),
    /** A column that holds nothing but nulls. */
    UNKNOWN(ColumnType.STRING),
    /** A list, a map or a struct. */
    NESTED(ColumnType.JSON);

    private final ColumnType naturalType;

    StoredKind(ColumnType naturalType) {
        this.naturalType = naturalType;
    }

    /** The type that holds every value of this kind without loss. */
    public ColumnType naturalType() {
        return naturalType;
    }

    /** What a column of this kind is best stored as, if not as its type usually is. */
    public @Nullable StoreAs storeAs() {
        return this == TIME ? StoreAs.of(StoreAs.Scalar.TIME) : null;
    }

    /** The same for a list of this kind. A list of nothing but nulls may yet hold anything. */
    public @Nullable StoreAs storeListAs() {
        if (this == TIME) {
            return StoreAs.arrayOf(StoreAs.Scalar.TIME);
        }
        return this == UNKNOWN
                ? null
                : StoreAs.Scalar.usualFor(naturalType).map(StoreAs::arrayOf).orElse(null);
    }

    /** Whether its values are bytes that may spell a value of any type. Old writers do not mark their strings. */
    public boolean isText() {
        return this == STRING || this == JSON || this == BINARY || this == UNKNOWN;
    }

    boolean isNumber() {
        return naturalType == ColumnType.INTEGER
                || naturalType == ColumnType.DECIMAL
                || naturalType == ColumnType.DOUBLE;
    }

    boolean isNarrowFloat() {
        return this == FLOAT || this == FLOAT16;
    }

    String describe() {
        return this == NESTED ? "LIST, MAP or STRUCT" : name();
    }
}
