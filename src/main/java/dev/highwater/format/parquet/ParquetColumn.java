package dev.highwater.format.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of a Parquet file. Each of its leaves is stored as one chunk of every row group.
 *
 * @param firstLeaf the index of its first chunk
 */
record ParquetColumn(Type type, int firstLeaf, int leafCount) {

    static List<ParquetColumn> allOf(MessageType schema) {
        List<ParquetColumn> columns = new ArrayList<>();
        int leaf = 0;
        for (Type type : schema.getFields()) {
            int count = countLeaves(type);
            columns.add(new ParquetColumn(type, leaf, count));
            leaf += count;
        }
        return columns;
    }

    String name() {
        return type.getName();
    }

    @Nullable
    Integer id() {
        return idOf(type);
    }

    static @Nullable Integer idOf(Type type) {
        return type.getId() == null ? null : type.getId().intValue();
    }

    private static int countLeaves(Type type) {
        return type.isPrimitive()
                ? 1
                : type.asGroupType().getFields().stream()
                        .mapToInt(ParquetColumn::countLeaves)
                        .sum();
    }
}
