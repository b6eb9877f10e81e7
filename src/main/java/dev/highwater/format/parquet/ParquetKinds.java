package dev.highwater.format.parquet;

import dev.highwater.format.typed.StoredKind;
import java.util.Map;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Tells the kind of a leaf from its physical and logical types. */
final class ParquetKinds {

    private static final Map<LogicalTypeAnnotation, StoredKind> WITHOUT_PARAMETERS = Map.of(
            LogicalTypeAnnotation.stringType(), StoredKind.STRING,
            LogicalTypeAnnotation.enumType(), StoredKind.STRING,
            LogicalTypeAnnotation.jsonType(), StoredKind.JSON,
            LogicalTypeAnnotation.dateType(), StoredKind.DATE,
            LogicalTypeAnnotation.uuidType(), StoredKind.UUID,
            LogicalTypeAnnotation.float16Type(), StoredKind.FLOAT16,
            LogicalTypeAnnotation.intervalType(), StoredKind.INTERVAL,
            LogicalTypeAnnotation.unknownType(), StoredKind.UNKNOWN);

    private ParquetKinds() {}

    static StoredKind of(PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical instanceof DecimalLogicalTypeAnnotation) {
            return StoredKind.DECIMAL;
        }
        if (logical instanceof TimestampLogicalTypeAnnotation) {
            return StoredKind.TIMESTAMP;
        }
        if (logical instanceof TimeLogicalTypeAnnotation) {
            return StoredKind.TIME;
        }
        boolean unsigned = logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
        StoredKind physical = switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> StoredKind.BOOLEAN;
            case INT32 -> unsigned ? StoredKind.UINT32 : StoredKind.INT32;
            case INT64 -> unsigned ? StoredKind.UINT64 : StoredKind.INT64;
            case INT96 -> StoredKind.INT96;
            case FLOAT -> StoredKind.FLOAT;
            case DOUBLE -> StoredKind.DOUBLE;
            case BINARY, FIXED_LEN_BYTE_ARRAY -> StoredKind.BINARY;
        };
        return logical == null ? physical : WITHOUT_PARAMETERS.getOrDefault(logical, physical);
    }
}
