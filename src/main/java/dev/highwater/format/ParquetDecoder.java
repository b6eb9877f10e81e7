package dev.highwater.format;

import dev.highwater.table.Row;
import org.apache.parquet.column.ColumnReader;

/** Puts a leaf's current value into slot 0 as its {@link ParquetKind#naturalType}, before any check of that value. */
@FunctionalInterface
interface ParquetDecoder {

    void decode(ColumnReader reader, Row value);
}
