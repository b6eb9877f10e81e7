package dev.highwater.format.typed;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Decimals;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** The conversions between integers, decimals, doubles and booleans. */
final class NumberConversions {

    /** A double tells all decimals of up to 15 digits apart. */
    private static final long SAFE_IN_DOUBLE = Decimals.powerOfTen(15);

    private static final double END_OF_LONG = 0x1p63;

    private static final Set<ColumnType> NUMBERS =
            Set.of(ColumnType.INTEGER, ColumnType.BOOLEAN, ColumnType.DECIMAL, ColumnType.DOUBLE);

    private NumberConversions() {}

    /** Null if the kind is no number or boolean. */
    static @Nullable Conversion conversion(StoredKind kind, Column declared, int slot) {
        if (!NUMBERS.contains(kind.naturalType())) {
            return null;
        }
        return switch (declared.type()) {
            case INTEGER -> (value, target) -> target.row().setLong(slot, toLong(value));
            case BOOLEAN -> (value, target) -> target.row().setLong(slot, toBit(value));
            case DOUBLE -> (value, target) -> target.row().setDouble(slot, toDouble(value));
            default -> (value, target) -> setDecimal(kind, value, target.row(), slot, declared.digits());
        };
    }

    /** Without an exponent or zeros after the point. A whole float is given in full, and any other by its shortest digits. */
    static String plain(StoredKind kind, Row value) {
        if (value.type(0) == ColumnType.DECIMAL) {
            return value.decimal(0).stripTrailingZeros().toPlainString();
        }
        if (value.type(0) != ColumnType.DOUBLE || !Double.isFinite(doubleOf(value))) {
            return JsonBuffer.spell(kind, value);
        }
        double number = doubleOf(value);
        return (number == Math.rint(number) ? new BigDecimal(number) : new BigDecimal(JsonBuffer.spell(kind, value)))
                .toPlainString();
    }

    private static long toLong(Row value) {
        return switch (value.type(0)) {
            case DECIMAL -> decimalToLong(value);
            case DOUBLE -> doubleToLong(doubleOf(value));
            default -> value.longValue(0);
        };
    }

    private static long decimalToLong(Row value) {
        return value.wideDecimal(0) == null && value.scale(0) == 0
                ? value.longValue(0)
                : Decimals.toLong(value.decimal(0));
    }

    private static long doubleToLong(double number) {
        if (!Double.isFinite(number) || number != Math.rint(number)) {
            throw new BadValue("is not an integer");
        }
        if (number < -END_OF_LONG || number >= END_OF_LONG) {
            throw new BadValue("is out of the range of an integer; declare the column as double");
        }
        return (long) number;
    }

    private static long toBit(Row value) {
        boolean isBit = switch (value.type(0)) {
            case DECIMAL -> value.decimal(0).signum() == 0 || value.decimal(0).compareTo(BigDecimal.ONE) == 0;
            case DOUBLE -> doubleOf(value) == 0 || doubleOf(value) == 1;
            default -> value.longValue(0) == 0 || value.longValue(0) == 1;
        };
        if (!isBit) {
            throw new BadValue("is not a boolean: of numbers, only 0 and 1 are");
        }
        return toLong(value);
    }

    private static double toDouble(Row value) {
        return switch (value.type(0)) {
            case DOUBLE -> doubleOf(value);
            case DECIMAL -> decimalToDouble(value);
            default -> longToDouble(value.longValue(0));
        };
    }

    private static double longToDouble(long whole) {
        double number = (double) whole;
        if (number >= END_OF_LONG || (long) number != whole) {
            throw new BadValue("has more digits than a double holds; declare the column as integer");
        }
        return number;
    }

    /** A decimal survives if its double is equal to it, or is spelled as it is: 0.1 does. */
    private static double decimalToDouble(Row value) {
        if (value.wideDecimal(0) == null && Math.abs(value.longValue(0)) < SAFE_IN_DOUBLE) {
            return value.longValue(0) / (double) Decimals.powerOfTen(value.scale(0));
        }
        BigDecimal exact = value.decimal(0);
        double number = exact.doubleValue();
        if (!Double.isFinite(number)
                || (new BigDecimal(NumberOutput.toString(number, true)).compareTo(exact) != 0
                        && new BigDecimal(number).compareTo(exact) != 0)) {
            throw new BadValue("has more digits than a double holds; declare the column as decimal");
        }
        return number;
    }

    private static void setDecimal(StoredKind kind, Row value, Row row, int slot, Column.@Nullable Digits digits) {
        if (value.type(0) == ColumnType.DOUBLE) {
            if (!Double.isFinite(doubleOf(value))) {
                throw new BadValue("is not a decimal number; declare the column as double");
            }
            Decimals.set(row, slot, digits, new BigDecimal(JsonBuffer.spell(kind, value)));
        } else if (value.type(0) != ColumnType.DECIMAL) {
            Decimals.set(row, slot, digits, value.longValue(0), 0);
        } else if (value.wideDecimal(0) == null) {
            Decimals.set(row, slot, digits, value.longValue(0), value.scale(0));
        } else {
            Decimals.set(row, slot, digits, value.decimal(0));
        }
    }

    private static double doubleOf(Row value) {
        return Double.longBitsToDouble(value.longValue(0));
    }
}
