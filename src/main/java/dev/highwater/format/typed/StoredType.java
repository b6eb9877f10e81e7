package dev.highwater.format.typed;

import dev.highwater.format.connect.ConnectType;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value in a file.
 *
 * @param naturalType the column type that holds it without loss
 * @param connect what Kafka Connect or Debezium means by a value of this kind
 * @param isRawGuid whether it is always 16 bytes, as writers that predate the UUID type store one
 */
public record StoredType(
        StoredKind kind, ColumnType naturalType, @Nullable ConnectType connect, boolean isRawGuid) {

    public static final StoredType NESTED = of(StoredKind.NESTED);

    private static final int GUID_BYTES = 16;

    public static StoredType of(StoredKind kind) {
        return new StoredType(kind, kind.naturalType(), null, false);
    }

    /** Text that spells values of another type. */
    public static StoredType text(ColumnType spelled) {
        return new StoredType(StoredKind.STRING, spelled, null, false);
    }

    public static StoredType fixedBytes(int length) {
        return new StoredType(StoredKind.BINARY, ColumnType.BINARY, null, length == GUID_BYTES);
    }

    /** The same type where the logical one is not stored as this kind. */
    public StoredType meaning(ConnectType logical) {
        boolean fits = switch (logical.stored()) {
            case NUMBER -> kind == StoredKind.INT32 || kind == StoredKind.INT64;
            case BYTES -> kind == StoredKind.BINARY;
            case TEXT -> kind == StoredKind.STRING;
            case STRUCT -> false;
        };
        return fits ? new StoredType(kind, logical.naturalType(), logical, false) : this;
    }

    /** A row whose only slot takes a value of this type. */
    public Row newValue() {
        return new Row(List.of(Column.of("value", kind.naturalType())));
    }
}
