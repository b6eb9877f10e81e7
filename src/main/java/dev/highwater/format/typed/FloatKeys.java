package dev.highwater.format.typed;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.ColumnType;
import java.math.BigDecimal;

/**
 * Refuses a key that another file, which stores it as another type, might not match. A writer such as pandas turns a
 * column of integers into floats as soon as it has seen a null in it.
 */
final class FloatKeys {

    private FloatKeys() {}

    static Conversion checked(StoredKind kind, ColumnType declared, Conversion conversion) {
        if (kind.naturalType() != ColumnType.DOUBLE) {
            return conversion;
        }
        return (value, target) -> {
            requireDistinct(kind, Double.longBitsToDouble(value.longValue(0)));
            if (declared == ColumnType.STRING) {
                requireOneSpelling(kind, JsonBuffer.spell(kind, value));
            }
            conversion.convert(value, target);
        };
    }

    private static void requireDistinct(StoredKind kind, double key) {
        if (!Double.isFinite(key)) {
            throw new BadValue("is not a number that can be a key");
        }
        // From here on, two integers round to the same value.
        double end = switch (kind) {
            case FLOAT16 -> 0x1p11;
            case FLOAT -> 0x1p24;
            default -> 0x1p53;
        };
        if (Math.abs(key) >= end) {
            throw new BadValue(
                    "is a key that the file stores as a %s, which cannot tell it from its neighbours; write the column as an integer or a string"
                            .formatted(kind.describe()));
        }
    }

    private static void requireOneSpelling(StoredKind kind, String spelled) {
        String shortest = new BigDecimal(spelled).stripTrailingZeros().toPlainString();
        if (!shortest.equals(spelled)) {
            throw new BadValue(
                    ("is a key that the file stores as a %s, and as a string it would not match '%s' in other files;"
                                    + " declare the column as integer or as decimal with a precision, or write it as a string")
                            .formatted(kind.describe(), shortest));
        }
    }
}
