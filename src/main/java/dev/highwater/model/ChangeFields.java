package dev.highwater.model;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the records of a change log say what they do, and in which order.
 *
 * @param operation null if all are upserts
 * @param row the JSON Pointer to an upsert's columns, which is empty for the record itself
 * @param deletedRow the same for a delete's key
 * @param unchanged the text that stands for a value that is as it was before
 */
public record ChangeFields(
        @Nullable OperationField operation,
        String row,
        String deletedRow,
        List<OrderField> orderBy,
        @Nullable String unchanged) {

    /** Whether the records that the other could read mean the same here. */
    boolean includes(ChangeFields other) {
        boolean sameOperations = (operation == null || other.operation == null)
                ? Objects.equals(operation, other.operation)
                : operation.includes(other.operation);
        return sameOperations
                && row.equals(other.row)
                && deletedRow.equals(other.deletedRow)
                && orderBy.equals(other.orderBy)
                && Objects.equals(unchanged, other.unchanged);
    }
}
