package dev.highwater.format.parquet;

import dev.highwater.format.LogicalField;
import dev.highwater.model.ColumnType;
import org.jspecify.annotations.Nullable;

/** A column that a Parquet file offers to a table. */
sealed interface ParquetOffer {

    String name();

    /** The type that holds its values without loss. */
    ColumnType type();

    /** A column of the file, and what the schema of its table format says of it, if there is one. */
    record Stored(
            String name,
            ColumnType type,
            ParquetColumn column,
            @Nullable LogicalField shown) implements ParquetOffer {}

    /** A column with this text, or null, in every row. */
    record Constant(String name, ColumnType type, @Nullable String text) implements ParquetOffer {}

    static ParquetOffer asStored(ParquetColumn column) {
        return new Stored(column.name(), column.kind().naturalType(), column, null);
    }
}
