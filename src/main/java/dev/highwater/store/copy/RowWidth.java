package dev.highwater.store.copy;

import dev.highwater.model.Column;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import java.util.List;

/** PostgreSQL keeps a row within one page. Long values are moved out of it, but each leaves a pointer behind. */
public final class RowWidth {

    private static final int MAX_BYTES = 8160;
    private static final int HEADER_AND_ORIGIN_BYTES = 38;
    private static final int POINTER_BYTES = 18;

    private RowWidth() {}

    public static boolean canBeExceeded(TableSpec spec) {
        return HEADER_AND_ORIGIN_BYTES + spec.columns().size() * POINTER_BYTES > MAX_BYTES;
    }

    /** True only if PostgreSQL would refuse the row; it may also refuse one that is just below the limit. */
    public static boolean isExceeded(Row row, List<Column> stored) {
        int bytes = HEADER_AND_ORIGIN_BYTES;
        for (int column = 0; column < stored.size(); column++) {
            bytes += row.isNull(column)
                    ? 0
                    : switch (row.type(column)) {
                        case BOOLEAN -> 1;
                        case DECIMAL -> 3;
                        case DATE -> 4;
                        case JSON -> 5;
                        case INTEGER, DOUBLE, DATETIME -> bytesOfNumber(stored.get(column));
                        case GUID -> 16;
                        case STRING, BINARY ->
                            stored.get(column).isStoredAs(StoreAs.Scalar.TIME)
                                    ? 8
                                    : Math.min(1 + row.length(column), POINTER_BYTES);
                    };
        }
        return bytes > MAX_BYTES;
    }

    private static int bytesOfNumber(Column column) {
        if (column.isStoredAs(StoreAs.Scalar.SMALLINT)) {
            return 2;
        }
        return column.isStoredAs(StoreAs.Scalar.INTEGER) || column.isStoredAs(StoreAs.Scalar.REAL) ? 4 : 8;
    }
}
