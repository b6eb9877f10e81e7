package dev.highwater.format.parquet;

import dev.highwater.format.DurationUnit;
import dev.highwater.format.LogicalField;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * A primitive field at any depth of the schema.
 *
 * @param chunk its place among the chunks of a row group
 */
record ParquetLeaf(int chunk, ColumnDescriptor descriptor, StoredKind kind) {

    private static final ParquetMetadataConverter CONVERTER = new ParquetMetadataConverter();

    ParquetLeaf(int chunk, ColumnDescriptor descriptor) {
        this(chunk, descriptor, ParquetKinds.of(descriptor.getPrimitiveType()));
    }

    String name() {
        return String.join(".", descriptor.getPath());
    }

    StoredType type() {
        PrimitiveType type = descriptor.getPrimitiveType();
        return kind == StoredKind.BINARY
                        && type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
                ? StoredType.fixedBytes(type.getTypeLength())
                : StoredType.of(kind);
    }

    boolean isStoredAs(ColumnMetaData chunk) {
        return CONVERTER.getPrimitive(chunk.getType())
                == descriptor.getPrimitiveType().getPrimitiveTypeName();
    }

    /** Whether each stored value is a {@link ParquetStored#slice}. */
    boolean holdsBytes() {
        return descriptor.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
    }

    /** With the meaning that a table's schema gives to integers, or to timestamps and bytes that its writer has marked otherwise. */
    ParquetLeaf shownAs(LogicalField field) {
        if (field.duration() != null) {
            return counting(field.duration());
        }
        PrimitiveType type = descriptor.getPrimitiveType();
        if (field.isInUtc() != null
                && type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation stored) {
            return new ParquetLeaf(
                    chunk,
                    new ColumnDescriptor(
                            descriptor.getPath(),
                            type.withLogicalTypeAnnotation(
                                    LogicalTypeAnnotation.timestampType(field.isInUtc(), stored.getUnit())),
                            descriptor.getMaxRepetitionLevel(),
                            descriptor.getMaxDefinitionLevel()));
        }
        StoredKind shown = switch (field.type()) {
            case STRING -> kind == StoredKind.BINARY ? StoredKind.STRING : kind;
            case BINARY -> kind.isText() ? StoredKind.BINARY : kind;
            case GUID -> type().isRawGuid() ? StoredKind.UUID : kind;
            default -> kind;
        };
        return new ParquetLeaf(chunk, descriptor, shown);
    }

    private ParquetLeaf counting(DurationUnit unit) {
        if (kind != StoredKind.INT32 && kind != StoredKind.INT64) {
            return this;
        }
        return new ParquetLeaf(
                chunk, descriptor, unit == DurationUnit.MONTHS ? StoredKind.MONTHS : StoredKind.MICROSECONDS);
    }
}
