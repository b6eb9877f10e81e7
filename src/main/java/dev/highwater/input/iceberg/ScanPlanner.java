package dev.highwater.input.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.input.iceberg.IcebergFile.PartitionValue;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Has the library find a snapshot's data files and the deletes that apply to each, and keeps what reading them takes. */
final class ScanPlanner {

    /** @param bytes as its manifest says */
    record Planned(IcebergFile file, long bytes) {}

    /** Each data file holds a reference to each of its deletes, and uncompacted upserts make those grow as a square. */
    static final long MAX_PAIRS = Runtime.getRuntime().maxMemory() / 64;

    private final MetadataFile origin;
    private final TableMetadata metadata;
    private final IcebergSchema schema;
    private final TableLocation location;
    private final Table table;

    private final Map<List<Integer>, EqualityFields> equalityFields = new HashMap<>();

    ScanPlanner(Storage storage, MetadataFile origin, TableMetadata metadata, IcebergSchema schema) {
        this.origin = origin;
        this.metadata = metadata;
        this.schema = schema;
        location = new TableLocation(origin, metadata.location());
        table = new BaseTable(
                new StaticTableOperations(metadata, new ManifestIO(storage, location)), origin.root(), report -> {});
    }

    /** By their paths in the storage. */
    Map<String, Planned> plan(Snapshot snapshot) {
        if (snapshot.keyId() != null) {
            throw origin.unsupported("encryption");
        }
        Map<String, Planned> files = new HashMap<>();
        IdentityHashMap<DeleteFile, Deletes> shared = new IdentityHashMap<>();
        long pairs = 0;
        try (CloseableIterable<FileScanTask> tasks = scanOf(snapshot).planFiles()) {
            for (FileScanTask task : tasks) {
                pairs += task.deletes().size();
                requireFewPairs(pairs);
                IcebergFile file = dataFile(task, shared);
                if (files.put(file.data().path(), new Planned(file, Math.max(0, task.length()))) != null) {
                    throw origin.damaged(
                            "its manifests hold %s twice".formatted(file.data().path()), null);
                }
            }
            requireManifests(snapshot);
        } catch (IOException | RuntimeException e) {
            HighwaterException failure = origin.explained("its snapshot " + snapshot.snapshotId(), e);
            throw failure.failure().code() == ErrorCode.BAD_FILE && hasFixedPartition()
                    ? origin.unsupported("partitions by a column of the type fixed")
                    : failure;
        }
        return files;
    }

    private void requireFewPairs(long pairs) {
        if (pairs > MAX_PAIRS) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    origin.file().path(),
                    "its data files and the delete files that apply to each make over %d pairs. Compact the table, or give the service a larger heap"
                            .formatted(MAX_PAIRS));
        }
    }

    /** The library writes such values into a manifest otherwise than Avro says, and misreads those of other writers. */
    private boolean hasFixedPartition() {
        return metadata.specs().stream()
                .flatMap(spec -> spec.fields().stream())
                .anyMatch(field ->
                        field.transform().isIdentity() && schema.typeOf(field.sourceId()) instanceof Types.FixedType);
    }

    /** Shows each data file under its path in the storage, with the metrics of these columns. */
    void withMetrics(Snapshot snapshot, List<String> columns, BiConsumer<String, FileScanTask> visitor) {
        try (CloseableIterable<FileScanTask> tasks =
                scanOf(snapshot).includeColumnStats(columns).planFiles()) {
            tasks.forEach(task -> visitor.accept(pathOf(task.file()), task));
        } catch (IOException | RuntimeException e) {
            throw origin.explained("its snapshot " + snapshot.snapshotId(), e);
        }
    }

    /** Only a scan that names no snapshot has the current schema. */
    private TableScan scanOf(Snapshot snapshot) {
        return snapshot.equals(metadata.currentSnapshot())
                ? table.newScan()
                : table.newScan().useSnapshot(snapshot.snapshotId());
    }

    /** A list that is cut off after its header is a valid one, of an empty table. */
    private void requireManifests(Snapshot snapshot) {
        String counted =
                snapshot.summary() == null ? null : snapshot.summary().get(SnapshotSummary.TOTAL_DATA_FILES_PROP);
        if (counted != null
                && !counted.equals("0")
                && snapshot.allManifests(table.io()).isEmpty()) {
            throw origin.damaged("its manifest list is empty, though its snapshot counts data files", null);
        }
    }

    private IcebergFile dataFile(FileScanTask task, IdentityHashMap<DeleteFile, Deletes> shared) {
        DataFile file = task.file();
        return new IcebergFile(
                committed(file),
                file.location(),
                requireNonNullElse(file.dataSequenceNumber(), 0L),
                schema.current(),
                partitionValues(file),
                task.deletes().stream()
                        .map(each -> shared.computeIfAbsent(each, this::deletes))
                        .toList(),
                null);
    }

    private List<PartitionValue> partitionValues(DataFile file) {
        List<PartitionField> fields =
                requireNonNull(metadata.spec(file.specId())).fields();
        List<PartitionValue> values = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            PartitionField field = fields.get(i);
            Type type = schema.typeOf(field.sourceId());
            if (field.transform().isIdentity() && type != null) {
                values.add(new PartitionValue(
                        field.sourceId(),
                        IcebergTypes.valueOf(type, file.partition().get(i, Object.class))));
            }
        }
        return List.copyOf(values);
    }

    private Deletes deletes(DeleteFile file) {
        if (file.format() == org.apache.iceberg.FileFormat.PUFFIN) {
            return new DeletionVector(
                    pathOf(file), file.contentOffset(), file.contentSizeInBytes(), file.recordCount());
        }
        if (file.content() == FileContent.POSITION_DELETES) {
            return new PositionDeletes(schema.tableUuid(), committed(file));
        }
        if (file.recordCount() < 0) {
            throw origin.damaged("its manifests do not count the rows of " + pathOf(file), null);
        }
        return new EqualityDeletes(
                schema.tableUuid(),
                committed(file),
                equalityFields.computeIfAbsent(
                        file.equalityFieldIds(),
                        ids -> schema.equalityFields(ids)
                                .orElseThrow(
                                        () -> origin.unsupported(
                                                "equality deletes on a whole struct, a list, a map or a field that no schema has"))));
    }

    private CommittedFile committed(ContentFile<?> file) {
        FileFormat format = switch (file.format()) {
            case PARQUET -> FileFormat.PARQUET;
            case AVRO -> FileFormat.AVRO;
            default -> throw origin.unsupported("files in the format " + file.format());
        };
        return new CommittedFile(pathOf(file), format, file.recordCount());
    }

    private String pathOf(ContentFile<?> file) {
        if (file.keyMetadata() != null) {
            throw origin.unsupported("encryption");
        }
        return location.resolve(file.location());
    }
}
