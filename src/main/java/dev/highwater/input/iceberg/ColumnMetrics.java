package dev.highwater.input.iceberg;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ColumnFact;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** What a manifest counts and bounds of one column in one data file. Deletes only ever leave fewer values. */
record ColumnMetrics(DataFile file, int fieldId, Type type) {

    /** A time is compared as its text here, and writers disagree on the order of UUIDs. */
    static final Set<TypeID> ORDERED = EnumSet.of(
            TypeID.BOOLEAN,
            TypeID.INTEGER,
            TypeID.LONG,
            TypeID.FLOAT,
            TypeID.DOUBLE,
            TypeID.DECIMAL,
            TypeID.DATE,
            TypeID.TIMESTAMP,
            TypeID.TIMESTAMP_NANO,
            TypeID.STRING);

    private static final long MILLIS_UNTIL_YEAR_10000 = 253_402_300_800_000L;

    List<ColumnFact> facts() {
        Long nulls = in(file.nullValueCounts());
        if (nulls != null && nulls == file.recordCount() && nulls >= 0) {
            return List.of(ColumnFact.ONLY_NULLS);
        }
        List<ColumnFact> facts = new ArrayList<>();
        if (isZero(nulls)) {
            facts.add(new ColumnFact.NoNulls());
        }
        if (isZero(in(file.nanValueCounts()))) {
            facts.add(new ColumnFact.NoNaNs());
        }
        if (ORDERED.contains(type.typeId())) {
            facts.add(between(type, spell(in(file.lowerBounds())), spell(in(file.upperBounds()))));
        }
        return facts;
    }

    /** A writer that has taken a NaN for a bound may have got the other wrong too. */
    static ColumnFact between(Type type, @Nullable String lower, @Nullable String upper) {
        boolean isFloating = type.typeId() == TypeID.FLOAT || type.typeId() == TypeID.DOUBLE;
        return isFloating && ("NaN".equals(lower) || "NaN".equals(upper))
                ? new ColumnFact.Bounds(null, null)
                : new ColumnFact.Bounds(lower, upper);
    }

    /** The library knows a bound from before an int or a float was promoted, but not from before a date was. */
    private @Nullable String spell(@Nullable ByteBuffer bound) {
        if (bound == null) {
            return null;
        }
        boolean isTimestamp = type.typeId() == TypeID.TIMESTAMP || type.typeId() == TypeID.TIMESTAMP_NANO;
        Type written = isTimestamp && bound.remaining() == Integer.BYTES ? Types.DateType.get() : type;
        try {
            Object value = Conversions.fromByteBuffer(written, bound);
            return isTimestamp && value instanceof Long count && mayCountCoarserUnits(count)
                    ? null
                    : requireNonNull(IcebergTypes.valueOf(written, value)).text();
        } catch (RuntimeException noBound) {
            return null;
        }
    }

    /** An import takes a Parquet file's bounds in that file's unit, which puts all its times within a few years of 1970. */
    private boolean mayCountCoarserUnits(long count) {
        long end = type.typeId() == TypeID.TIMESTAMP ? MILLIS_UNTIL_YEAR_10000 : MILLIS_UNTIL_YEAR_10000 * 1000;
        return count > -end && count < end;
    }

    private <T> @Nullable T in(@Nullable Map<Integer, T> metric) {
        return metric == null ? null : metric.get(fieldId);
    }

    private static boolean isZero(@Nullable Long count) {
        return count != null && count == 0;
    }
}
