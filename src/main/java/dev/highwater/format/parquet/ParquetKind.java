package dev.highwater.format.parquet;

import dev.highwater.model.ColumnType;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** What a Parquet column's physical and logical types mean together. */
enum ParquetKind {
    BOOLEAN(ColumnType.BOOLEAN),
    INT32(ColumnType.INTEGER),
    UINT32(ColumnType.INTEGER),
    INT64(ColumnType.INTEGER),
    UINT64(ColumnType.DECIMAL),
    FLOAT16(ColumnType.DOUBLE),
    FLOAT(ColumnType.DOUBLE),
    DOUBLE(ColumnType.DOUBLE),
    DECIMAL(ColumnType.DECIMAL),
    DATE(ColumnType.DATE),
    TIME(ColumnType.STRING),
    TIMESTAMP(ColumnType.DATETIME),
    INT96(ColumnType.DATETIME),
    INTERVAL(ColumnType.STRING),
    /** An integer that counts months, which only a table's schema can tell. */
    MONTHS(ColumnType.STRING),
    /** Likewise. */
    MICROSECONDS(ColumnType.STRING),
    UUID(ColumnType.GUID),
    STRING(ColumnType.STRING),
    JSON(ColumnType.JSON),
    BINARY(ColumnType.BINARY),
    /** A column that holds nothing but nulls. */
    UNKNOWN(ColumnType.STRING),
    /** A list, a map or a struct. */
    NESTED(ColumnType.JSON);

    private static final Map<LogicalTypeAnnotation, ParquetKind> WITHOUT_PARAMETERS = Map.of(
            LogicalTypeAnnotation.stringType(), STRING,
            LogicalTypeAnnotation.enumType(), STRING,
            LogicalTypeAnnotation.jsonType(), JSON,
            LogicalTypeAnnotation.dateType(), DATE,
            LogicalTypeAnnotation.uuidType(), UUID,
            LogicalTypeAnnotation.float16Type(), FLOAT16,
            LogicalTypeAnnotation.intervalType(), INTERVAL,
            LogicalTypeAnnotation.unknownType(), UNKNOWN);

    private final ColumnType naturalType;

    ParquetKind(ColumnType naturalType) {
        this.naturalType = naturalType;
    }

    /** The type that holds every value of this kind without loss. */
    ColumnType naturalType() {
        return naturalType;
    }

    /** Whether its values are bytes that may spell a value of any type. Old writers do not mark their strings. */
    boolean isText() {
        return this == STRING || this == JSON || this == BINARY || this == UNKNOWN;
    }

    boolean isNumber() {
        return naturalType == ColumnType.INTEGER
                || naturalType == ColumnType.DECIMAL
                || naturalType == ColumnType.DOUBLE;
    }

    boolean isNarrowFloat() {
        return this == FLOAT || this == FLOAT16;
    }

    String describe() {
        return this == NESTED ? "LIST, MAP or STRUCT" : name();
    }

    static ParquetKind of(PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical instanceof DecimalLogicalTypeAnnotation) {
            return DECIMAL;
        }
        if (logical instanceof TimestampLogicalTypeAnnotation) {
            return TIMESTAMP;
        }
        if (logical instanceof TimeLogicalTypeAnnotation) {
            return TIME;
        }
        boolean unsigned = logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
        ParquetKind physical = switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> BOOLEAN;
            case INT32 -> unsigned ? UINT32 : INT32;
            case INT64 -> unsigned ? UINT64 : INT64;
            case INT96 -> INT96;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case BINARY, FIXED_LEN_BYTE_ARRAY -> BINARY;
        };
        return logical == null ? physical : WITHOUT_PARAMETERS.getOrDefault(logical, physical);
    }
}
