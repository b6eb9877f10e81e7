package dev.highwater.format.parquet;

import dev.highwater.format.DurationUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;

/**
 * A primitive field at any depth of the schema.
 *
 * @param chunk its place among the chunks of a row group
 */
record ParquetLeaf(int chunk, ColumnDescriptor descriptor, ParquetKind kind) {

    private static final ParquetMetadataConverter CONVERTER = new ParquetMetadataConverter();

    ParquetLeaf(int chunk, ColumnDescriptor descriptor) {
        this(chunk, descriptor, ParquetKind.of(descriptor.getPrimitiveType()));
    }

    String name() {
        return String.join(".", descriptor.getPath());
    }

    boolean isStoredAs(ColumnMetaData chunk) {
        return CONVERTER.getPrimitive(chunk.getType())
                == descriptor.getPrimitiveType().getPrimitiveTypeName();
    }

    /** Whether each stored value is a {@link ParquetStored#slice}. */
    boolean holdsBytes() {
        return descriptor.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
    }

    /** Its integers as intervals. */
    ParquetLeaf counting(DurationUnit unit) {
        if (kind != ParquetKind.INT32 && kind != ParquetKind.INT64) {
            return this;
        }
        return new ParquetLeaf(
                chunk, descriptor, unit == DurationUnit.MONTHS ? ParquetKind.MONTHS : ParquetKind.MICROSECONDS);
    }
}
