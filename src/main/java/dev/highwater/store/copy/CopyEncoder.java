package dev.highwater.store.copy;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Op;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Writes rows in the binary format of PostgreSQL's COPY, and just as PostgreSQL would, for the sake of {@link KnownRows}. */
final class CopyEncoder {

    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    static final int HEADER_BYTES = SIGNATURE.length + Long.BYTES;
    static final int NULL = -1;

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;

    private static final int JSONB_VERSION = 1;
    private static final int MAX_FIXED_BYTES = NumericEncoder.MAX_COMPACT_BYTES;
    private static final int MAX_BOOKKEEPING_BYTES = 64;
    private static final long[] MICROS_BY_PLACE = {
        36_000_000_000L,
        3_600_000_000L,
        0,
        600_000_000,
        60_000_000,
        0,
        10_000_000,
        1_000_000,
        0,
        100_000,
        10_000,
        1000,
        100,
        10,
        1
    };

    private final CopyBuffer out;
    private final NumericEncoder numeric = new NumericEncoder();
    private final boolean takesChanges;
    private final boolean hasOrder;
    private final boolean marksUnchanged;
    private final boolean hasTime;
    private final int lastUpdated;

    /** For each column that is stored. A row may have more. */
    private final boolean[] partOfDelete;

    private final @Nullable StoreAs[] storeAs;

    /** Of each column that has digits, and else 0. */
    private final int[] scales;

    CopyEncoder(Destination destination, CopyBuffer out) {
        TableSpec spec = destination.spec();
        this.out = out;
        this.takesChanges = destination.takesChanges();
        this.hasOrder = spec.isChangeLog();
        this.marksUnchanged = takesChanges && spec.hasUnchangedValues();
        this.hasTime = takesChanges && spec.tracking().timeField() != null;
        this.lastUpdated = spec.indexOf(spec.lastUpdated());
        this.partOfDelete = new boolean[spec.columns().size()];
        this.storeAs = spec.columns().stream().map(Column::storeAs).toArray(StoreAs[]::new);
        this.scales = spec.columns().stream()
                .map(Column::digits)
                .mapToInt(digits -> digits == null ? 0 : digits.scale())
                .toArray();
        for (int column = 0; column < partOfDelete.length; column++) {
            partOfDelete[column] = column == lastUpdated
                    || spec.primaryKey().contains(spec.columns().get(column).name());
        }
    }

    static void header(CopyBuffer out) {
        out.makeRoom(HEADER_BYTES);
        out.putBytes(SIGNATURE, 0, SIGNATURE.length);
        out.putLong(0); // no flags and no extension
    }

    static void trailer(CopyBuffer out) {
        out.makeRoom(2);
        out.putShort(-1);
    }

    /** Writes the count of fields, the values and the origin. */
    void beginRow(Row row, Op op, int fileId, long line) {
        out.makeRoom(2);
        out.putShort(partOfDelete.length
                + 3
                + (hasOrder ? 1 : 0)
                + (takesChanges ? 2 : 0)
                + (marksUnchanged ? 1 : 0)
                + (hasTime ? 1 : 0));
        for (int column = 0; column < partOfDelete.length; column++) {
            out.makeRoom(MAX_FIXED_BYTES);
            if (row.isNull(column)
                    || (op == Op.DELETE && !partOfDelete[column])
                    || (op == Op.TRUNCATE && column != lastUpdated)) {
                out.putInt(NULL);
            } else {
                stored(row, column, storeAs[column]);
            }
        }
        out.makeRoom(MAX_BOOKKEEPING_BYTES);
        int8(line);
        int4(fileId);
        out.putInt(2);
        out.putShort(lastUpdated < 0 || row.isNull(lastUpdated) ? 0 : row.nano(lastUpdated) % 1000);
    }

    void endRow(Row row, Op op, int fileRank) {
        if (hasOrder) {
            bytea(row.order().buffer(), row.order().length());
        }
        if (takesChanges) {
            int1(op.code());
            int4(fileRank);
        }
        if (marksUnchanged) {
            unchanged(row.unchanged());
        }
        if (hasTime) {
            time(row);
        }
    }

    /** The {@code timeField} of a change log is the last of a row's columns. */
    private void time(Row row) {
        int column = row.size() - 1;
        if (row.isNull(column)) {
            out.putInt(NULL);
        } else {
            value(row, column);
        }
    }

    /** A bit for each column, numbered as {@code get_bit} does, or null for none. */
    private void unchanged(BitSet columns) {
        if (columns.isEmpty()) {
            out.putInt(NULL);
        } else {
            byte[] bits = Arrays.copyOf(columns.toByteArray(), partOfDelete.length / Byte.SIZE + 1);
            bytea(bits, bits.length);
        }
    }

    /** Keeps the room for what follows it. */
    private void bytea(byte[] bytes, int length) {
        out.makeRoom(length + MAX_BOOKKEEPING_BYTES);
        out.putInt(length);
        out.putBytes(bytes, 0, length);
    }

    private void stored(Row row, int column, @Nullable StoreAs type) {
        if (row.type(column) == ColumnType.DECIMAL) {
            decimal(row, column, scales[column]);
        } else if (type == null) {
            value(row, column);
        } else if (type.array()) {
            array(row.elements(column), type.scalar());
        } else {
            scalar(row, column, type.scalar());
        }
    }

    /** Of a value that has been fitted to the type. */
    private void scalar(Row row, int column, StoreAs.Scalar type) {
        switch (type) {
            case SMALLINT -> {
                out.putInt(2);
                out.putShort((int) row.longValue(column));
            }
            case INTEGER -> int4((int) row.longValue(column));
            case REAL -> int4(Float.floatToIntBits((float) Double.longBitsToDouble(row.longValue(column))));
            case TIME -> int8(microsOfDay(row.buffer(column), row.offset(column), row.length(column)));
            default -> value(row, column);
        }
    }

    private void array(Row.Elements elements, StoreAs.Scalar type) {
        int start = out.size();
        out.putInt(0); // its length
        out.putInt(elements.count() == 0 ? 0 : 1); // dimensions
        out.putInt(0); // whether it has a null
        out.putInt(oid(type));
        if (elements.count() > 0) {
            out.putInt(elements.count());
            out.putInt(1); // the first index
        }
        for (int i = 0; i < elements.count(); i++) {
            out.makeRoom(MAX_FIXED_BYTES);
            if (elements.values().isNull(i)) {
                out.setInt(start + 2 * Integer.BYTES, 1);
                out.putInt(NULL);
            } else {
                scalar(elements.values(), i, type);
            }
        }
        out.setInt(start, out.size() - start - Integer.BYTES);
    }

    private static int oid(StoreAs.Scalar type) {
        return switch (type) {
            case TEXT -> Oid.TEXT;
            case VARCHAR -> Oid.VARCHAR;
            case TIME -> Oid.TIME;
            case SMALLINT -> Oid.INT2;
            case INTEGER -> Oid.INT4;
            case BIGINT -> Oid.INT8;
            case NUMERIC -> Oid.NUMERIC;
            case REAL -> Oid.FLOAT4;
            case DOUBLE_PRECISION -> Oid.FLOAT8;
            case BOOLEAN -> Oid.BOOL;
            case DATE -> Oid.DATE;
            case TIMESTAMP -> Oid.TIMESTAMP;
            case TIMESTAMPTZ -> Oid.TIMESTAMPTZ;
            case UUID -> Oid.UUID;
            case BYTEA -> Oid.BYTEA;
        };
    }

    /** The text is {@code HH:mm:ss.SSSSSS} without the zeros at the end of its fraction. */
    private static long microsOfDay(byte[] text, int offset, int length) {
        long micros = 0;
        for (int i = 0; i < MICROS_BY_PLACE.length && i < length; i++) {
            micros += MICROS_BY_PLACE[i] * (text[offset + i] - '0');
        }
        return micros;
    }

    private void value(Row row, int column) {
        switch (row.type(column)) {
            case INTEGER, DOUBLE -> int8(row.longValue(column));
            case BOOLEAN -> int1((int) row.longValue(column));
            case DATE -> int4(days(row.longValue(column)));
            case DATETIME -> int8(micros(row.epochSecond(column), row.nano(column)));
            case DECIMAL -> decimal(row, column, 0);
            case GUID -> {
                out.putInt(16);
                out.putLong(row.guidHigh(column));
                out.putLong(row.guidLow(column));
            }
            case STRING, BINARY -> {
                out.putInt(row.length(column));
                bytes(row, column);
            }
            case JSON -> {
                out.putInt(row.length(column) + 1);
                out.putByte(JSONB_VERSION);
                bytes(row, column);
            }
        }
    }

    /** PostgreSQL's infinities are the ends of the integer that holds the value, in dates and in timestamps. */
    private static int days(long epochDay) {
        if (epochDay == Row.INFINITY || epochDay == Row.MINUS_INFINITY) {
            return epochDay > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        return (int) (epochDay - EPOCH_DAY);
    }

    private static long micros(long epochSecond, int nano) {
        if (epochSecond == Row.INFINITY || epochSecond == Row.MINUS_INFINITY) {
            return epochSecond;
        }
        return (epochSecond - EPOCH_SECOND) * 1_000_000 + nano / 1000;
    }

    private void decimal(Row row, int column, int declaredScale) {
        BigDecimal wide = row.wideDecimal(column);
        if (wide == null) {
            numeric.write(row.longValue(column), row.scale(column), declaredScale, out);
        } else {
            numeric.write(wide, declaredScale, out);
        }
    }

    private void bytes(Row row, int column) {
        out.makeRoom(row.length(column));
        out.putBytes(row.buffer(column), row.offset(column), row.length(column));
    }

    private void int1(int value) {
        out.putInt(1);
        out.putByte(value);
    }

    private void int4(int value) {
        out.putInt(4);
        out.putInt(value);
    }

    private void int8(long value) {
        out.putInt(8);
        out.putLong(value);
    }
}
