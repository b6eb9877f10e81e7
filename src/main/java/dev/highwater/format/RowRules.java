package dev.highwater.format;

import dev.highwater.format.value.Decimals;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table asks of a whole row, beyond the types of its values. */
final class RowRules {

    /** Why a row is bad; the column is an index, or {@link #NO_COLUMN}. */
    record Fault(int column, String reason) {}

    static final int NO_COLUMN = -1;

    /** A B-tree entry holds 2,704 bytes, of which its header takes up to 16 and a partition's timestamp 8. */
    static final int MAX_INDEXED_BYTES = 2704 - 16 - 8;

    private static final int LENGTH_PREFIX_BYTES = 4;

    private final int[] key;
    private final int[] clusterBy;
    private final int lastUpdated;
    private final int partition;

    RowRules(TableSpec table, FileRole role) {

        key = indexes(table, table.primaryKey());
        clusterBy = indexes(table, table.layout().clusterBy());
        lastUpdated = role == FileRole.UPSERTS && !table.isChangeLog() ? table.indexOf(table.lastUpdated()) : NO_COLUMN;
        partition = table.indexOf(table.partitionColumn());
    }

    @Nullable
    Fault faultOf(Row row) {
        if (row.operation() == Operation.TRUNCATE || row.operation() == Operation.IGNORE) {
            return null;
        }
        for (int column : key) {
            if (row.isNull(column) || (row.type(column) == ColumnType.STRING && row.length(column) == 0)) {
                return new Fault(column, "the key is null or empty");
            }
        }
        if (row.operation() == Operation.DELETE) {
            return faultOfSize(row, key, "the key");
        }
        if (lastUpdated != NO_COLUMN && row.isNull(lastUpdated)) {
            return new Fault(lastUpdated, "an upsert needs a value in the lastUpdated column");
        }
        if (partition != NO_COLUMN && row.isNull(partition)) {
            return new Fault(partition, "the partitionBy column is null; give it a default to keep such rows");
        }
        if (partition != NO_COLUMN && row.isInfinite(partition)) {
            return new Fault(partition, "the partitionBy column is infinite, and no partition holds that");
        }
        Fault tooLong = faultOfSize(row, key, "the key");
        return tooLong != null ? tooLong : faultOfSize(row, clusterBy, "the value of clusterBy");
    }

    /** Judged without compression, so that the outcome does not depend on the content. */
    private static @Nullable Fault faultOfSize(Row row, int[] indexed, String what) {
        long total = 0;
        for (int column : indexed) {
            total += (storedBytes(row, column) + Long.BYTES - 1) / Long.BYTES * Long.BYTES;
        }
        if (total <= MAX_INDEXED_BYTES) {
            return null;
        }
        int longest = indexed[0];
        for (int column : indexed) {
            longest = storedBytes(row, column) > storedBytes(row, longest) ? column : longest;
        }
        return new Fault(
                longest,
                "%s is too long: it takes %d bytes, and an index holds %d".formatted(what, total, MAX_INDEXED_BYTES));
    }

    private static long storedBytes(Row row, int column) {
        if (row.isNull(column)) {
            return 0;
        }
        return switch (row.type(column)) {
            case STRING, JSON, BINARY -> (long) LENGTH_PREFIX_BYTES + row.length(column);
            case DECIMAL -> {
                BigDecimal wide = row.wideDecimal(column);
                yield 2L * Long.BYTES + (wide == null ? Decimals.COMPACT_DIGITS : wide.precision()) / 2;
            }
            case GUID -> 2L * Long.BYTES;
            case INTEGER, DOUBLE, BOOLEAN, DATE, DATETIME -> Long.BYTES;
        };
    }

    private static int[] indexes(TableSpec table, List<String> columns) {
        return columns.stream().mapToInt(table::indexOf).toArray();
    }
}
