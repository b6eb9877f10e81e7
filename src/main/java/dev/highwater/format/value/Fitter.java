package dev.highwater.format.value;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.value.TypeReader.Locality;
import dev.highwater.model.Column;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;

/** Makes the values of one column what its {@code storeAs} holds. Fitting a value again changes nothing. For one thread. */
public interface Fitter {

    /**
     * For a value that is not null.
     *
     * @throws BadValue if PostgreSQL would reject it, or cut it. It is then left as it was.
     */
    void fit(Row row, int slot);

    /** The same for a value that may be null. */
    default void fitAny(Row row, int slot) {
        if (!row.isNull(slot)) {
            fit(row, slot);
        }
    }

    static Fitter of(TableSpec table, Column column, Limits limits) {
        Locality locality = Locality.of(table, column);
        return column.isArray()
                ? new ArrayFitter(column.element(), locality.zone(), limits)
                : ofScalar(column, locality.refusesOffsets());
    }

    static Fitter ofScalar(Column column, boolean refusesOffsets) {
        StoreAs storeAs = column.storeAs();
        if (storeAs == null) {
            return (row, slot) -> {};
        }
        return switch (storeAs.scalar()) {
            case SMALLINT -> between(Short.MIN_VALUE, Short.MAX_VALUE, storeAs);
            case INTEGER -> between(Integer.MIN_VALUE, Integer.MAX_VALUE, storeAs);
            case REAL -> Fitter::roundToReal;
            case VARCHAR -> atMost(requireNonNull(storeAs.length()));
            case TIME -> new TimeFitter(refusesOffsets);
            default -> (row, slot) -> {};
        };
    }

    private static Fitter between(long least, long greatest, StoreAs storeAs) {
        return (row, slot) -> {
            if (row.longValue(slot) < least || row.longValue(slot) > greatest) {
                throw new BadValue("is out of the range of %s, %d to %d; give the column a wider storeAs, or none"
                        .formatted(storeAs.spelling(), least, greatest));
            }
        };
    }

    private static void roundToReal(Row row, int slot) {
        double exact = Double.longBitsToDouble(row.longValue(slot));
        float rounded = (float) exact;
        if (Float.isInfinite(rounded) && Double.isFinite(exact)) {
            throw new BadValue("is too large for a real; leave out the column's storeAs");
        }
        if (rounded == 0 && exact != 0) {
            throw new BadValue("is too close to zero for a real; leave out the column's storeAs");
        }
        row.setDouble(slot, rounded);
    }

    private static Fitter atMost(int characters) {
        return (row, slot) -> {
            if (row.length(slot) <= characters) {
                return;
            }
            int count = Utf8.characters(row.buffer(slot), row.offset(slot), row.offset(slot) + row.length(slot));
            if (count > characters) {
                throw new BadValue(
                        "has %d characters, and varchar(%d) holds %d; give the column a longer storeAs, or none"
                                .formatted(count, characters, characters));
            }
        };
    }
}
