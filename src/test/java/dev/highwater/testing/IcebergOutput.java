package dev.highwater.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.ClusteredEqualityDeleteWriter;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.FanoutPositionOnlyDeleteWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.PartitioningDVWriter;
import org.apache.iceberg.io.PartitioningWriter;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes the data files and delete files of an Iceberg table, and commits nothing. Names sort in the order of writing. */
final class IcebergOutput {

    private static final long ANY_SIZE = Long.MAX_VALUE;

    /** Rows of a data file that are to be deleted, and the deletes that the file has already. */
    record Positions(DataFile file, List<DeleteFile> earlier, List<Long> positions) {}

    private final Table table;
    private int written;

    IcebergOutput(Table table) {
        this.table = table;
    }

    PartitionKey partitionOf(PartitionSpec spec, Record row) {
        PartitionKey key = new PartitionKey(spec, table.schema());
        if (spec.isPartitioned()) {
            key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
        }
        return key;
    }

    /** One file for each partition. */
    List<DataFile> data(Iterable<Record> rows) {
        var writer = new FanoutDataWriter<>(writers().build(), names(format()), table.io(), ANY_SIZE);
        rows.forEach(row -> writer.write(row, table.spec(), partitionOf(table.spec(), row)));
        return finish(writer).dataFiles();
    }

    /** One file, in the partition of the first row. A column may be a field of a struct, such as {@code s.x}. */
    List<DeleteFile> equalityDeletes(PartitionSpec spec, List<String> columns, Iterable<Record> rows) {
        Schema keys = table.schema().select(columns);
        int[] ids = columns.stream()
                .mapToInt(column -> keys.findField(column).fieldId())
                .toArray();
        var writer = new ClusteredEqualityDeleteWriter<>(
                writers().equalityFieldIds(ids).equalityDeleteRowSchema(keys).build(),
                names(format()),
                table.io(),
                ANY_SIZE);
        rows.forEach(row -> writer.write(project(keys.asStruct(), row), spec, partitionOf(spec, row)));
        return finish(writer).deleteFiles();
    }

    /** From format version 3 on these are deletion vectors, which take in the earlier ones. */
    DeleteWriteResult positionDeletes(DeleteGranularity scope, List<Positions> deletes) {
        Function<CharSequence, @Nullable PositionDeleteIndex> earlier = address -> earlier(deletes, address.toString());
        PartitioningWriter<PositionDelete<Record>, DeleteWriteResult> writer = TableUtil.formatVersion(table) >= 3
                ? new PartitioningDVWriter<>(names(FileFormat.PUFFIN), earlier)
                : new FanoutPositionOnlyDeleteWriter<>(writers().build(), names(format()), table.io(), ANY_SIZE, scope);
        for (Positions each : deletes) {
            DataFile file = each.file();
            for (long position : each.positions()) {
                writer.write(
                        PositionDelete.<Record>create().set(file.location(), position),
                        table.specs().get(file.specId()),
                        file.partition());
            }
        }
        return finish(writer);
    }

    private @Nullable PositionDeleteIndex earlier(List<Positions> deletes, String address) {
        List<DeleteFile> files = deletes.stream()
                .filter(each -> each.file().location().equals(address))
                .flatMap(each -> each.earlier().stream())
                .filter(file -> file.content() == FileContent.POSITION_DELETES)
                .toList();
        return files.isEmpty()
                ? null
                : new BaseDeleteLoader(table.io()::newInputFile).loadPositionDeletes(files, address);
    }

    private static Record project(StructType type, Record row) {
        Record part = GenericRecord.create(type);
        for (NestedField field : type.fields()) {
            Object value = row.getField(field.name());
            part.setField(
                    field.name(),
                    value instanceof Record inner ? project(field.type().asStructType(), inner) : value);
        }
        return part;
    }

    private GenericFileWriterFactory.Builder writers() {
        return new GenericFileWriterFactory.Builder(table);
    }

    private FileFormat format() {
        return FileFormat.fromString(table.properties().get(TableProperties.DEFAULT_FILE_FORMAT));
    }

    private OutputFileFactory names(FileFormat format) {
        return OutputFileFactory.builderFor(table, written++, 0).format(format).build();
    }

    private static <R> R finish(PartitioningWriter<?, R> writer) {
        try {
            writer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.result();
    }
}
