package dev.highwater.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteCounter;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionUtil;

/**
 * A data file as Iceberg's own readers see it, which Highwater does not use.
 *
 * @param live the rows that are not deleted, by position and in the current schema
 */
public record IcebergDataFile(DataFile data, List<DeleteFile> deletes, Map<Long, Record> live) {

    /** The files of the current snapshot, in an order that does not depend on their random names. */
    static List<IcebergDataFile> of(Table table) {
        List<IcebergDataFile> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                files.add(new IcebergDataFile(task.file(), task.deletes(), read(table, task)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.sort(Comparator.comparing(file -> file.data().location().replaceAll(".*/", "")));
        return List.copyOf(files);
    }

    private static Map<Long, Record> read(Table table, FileScanTask task) throws IOException {
        Filter filter = new Filter(table, task);
        Map<Long, Record> live = new LinkedHashMap<>();
        try (CloseableIterable<Record> rows = filter.filter(FormatModelRegistry.<Record, Object>readBuilder(
                        task.file().format(), Record.class, table.io().newInputFile(task.file()))
                .project(filter.requiredSchema())
                .idToConstant(PartitionUtil.constantsMap(task, IdentityPartitionConverters::convertConstant))
                .build())) {
            for (Record stored : rows) {
                Record row = GenericRecord.create(table.schema());
                table.schema().columns().forEach(column -> row.setField(column.name(), stored.getField(column.name())));
                live.put((Long) stored.getField(MetadataColumns.ROW_POSITION.name()), row);
            }
        }
        return live;
    }

    private static final class Filter extends DeleteFilter<Record> {
        private final Table table;

        Filter(Table table, FileScanTask task) {
            super(
                    task.file().location(),
                    task.deletes(),
                    id -> field(table, id),
                    TypeUtil.join(table.schema(), new Schema(MetadataColumns.ROW_POSITION)),
                    new DeleteCounter(),
                    true);
            this.table = table;
        }

        /** An equality delete still holds when its column has been dropped, and another has taken the name. */
        private static NestedField field(Table table, int id) {
            NestedField latest = table.schemas().values().stream()
                    .sorted(Comparator.comparing(Schema::schemaId).reversed())
                    .map(schema -> schema.findField(id))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            return NestedField.from(latest).withName("dropped_" + id).build();
        }

        @Override
        protected StructLike asStructLike(Record row) {
            return new InternalRecordWrapper(requiredSchema().asStruct()).wrap(row);
        }

        @Override
        protected InputFile getInputFile(String address) {
            return table.io().newInputFile(address);
        }
    }
}
