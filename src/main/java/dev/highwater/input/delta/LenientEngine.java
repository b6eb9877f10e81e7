package dev.highwater.input.delta;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Kernel gives up on a whole table for a type that it does not know, or for a path that is no strict URI. This engine
 * shows it the actions of the log with their paths escaped, and with the schema packed into one that it can parse.
 */
final class LenientEngine extends DefaultEngine {

    private static final String PACKED = "packed";

    private final FileIO files;

    LenientEngine(FileIO files) {
        super(files);
        this.files = files;
    }

    /** The schema as the log has it, from the one that Kernel was shown. */
    static String unpack(StructType shown) {
        return shown.at(0).getMetadata().getString(PACKED);
    }

    @Override
    public JsonHandler getJsonHandler() {
        return new DefaultJsonHandler(files) {
            @Override
            public CloseableIterator<ColumnarBatch> readJsonFiles(
                    CloseableIterator<FileStatus> read, StructType schema, Optional<Predicate> filter)
                    throws IOException {
                return super.readJsonFiles(read, schema, filter).map(LenientEngine::shown);
            }
        };
    }

    @Override
    public ParquetHandler getParquetHandler() {
        return new DefaultParquetHandler(files) {
            @Override
            public CloseableIterator<FileReadResult> readParquetFiles(
                    CloseableIterator<FileStatus> read, StructType schema, Optional<Predicate> filter)
                    throws IOException {
                return super.readParquetFiles(read, schema, filter)
                        .map(result -> new FileReadResult(shown(result.getData()), result.getFilePath()));
            }
        };
    }

    private static ColumnarBatch shown(ColumnarBatch actions) {
        StructType schema = actions.getSchema();
        ColumnVector[] vectors = IntStream.range(0, schema.length())
                .mapToObj(at -> shown(schema.at(at).getName(), actions.getColumnVector(at)))
                .toArray(ColumnVector[]::new);
        return new DefaultColumnarBatch(actions.getSize(), schema, vectors);
    }

    private static ColumnVector shown(String action, ColumnVector vector) {
        return switch (action) {
            case "add", "remove" -> new Edited(vector, "path", TableFolder::strictUri);
            // The second is its name in a checksum file.
            case "metaData", "metadata" -> new Edited(vector, "schemaString", LenientEngine::pack);
            default -> vector;
        };
    }

    private static String pack(String schema) {
        FieldMetadata packed = FieldMetadata.builder().putString(PACKED, schema).build();
        return new StructType().add(PACKED, StringType.STRING, true, packed).toJson();
    }

    /** A vector of structs whose member of this name is edited, or that member's vector of strings. */
    private record Edited(ColumnVector logged, String member, UnaryOperator<String> edit) implements ColumnVector {

        @Override
        public ColumnVector getChild(int ordinal) {
            ColumnVector child = logged.getChild(ordinal);
            return ((StructType) getDataType()).at(ordinal).getName().equals(member)
                    ? new Edited(child, member, edit)
                    : child;
        }

        @Override
        public String getString(int row) {
            return edit.apply(logged.getString(row));
        }

        @Override
        public DataType getDataType() {
            return logged.getDataType();
        }

        @Override
        public int getSize() {
            return logged.getSize();
        }

        @Override
        public boolean isNullAt(int row) {
            return logged.isNullAt(row);
        }

        @Override
        public void close() {
            logged.close();
        }
    }
}
