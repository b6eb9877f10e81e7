package dev.highwater.input.iceberg;

import static java.util.Objects.requireNonNull;

import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.Waiting;
import dev.highwater.model.FileRole;
import dev.highwater.model.IcebergPosition;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;
import org.springframework.util.function.SingletonSupplier;

/** A table as one metadata file describes it. Its rows are those of the current snapshot, under the current schema. */
final class IcebergTable {

    private final MetadataFile file;
    private final TableMetadata metadata;
    private final IcebergSchema schema;
    private final ScanPlanner planner;
    private final Supplier<Map<String, ScanPlanner.Planned>> files;

    IcebergTable(Storage storage, MetadataFile file) {
        this.file = file;
        metadata = file.read(storage);
        try {
            schema = new IcebergSchema(metadata);
        } catch (RuntimeException e) {
            throw file.explained("its schema", e);
        }
        planner = new ScanPlanner(storage, file, metadata, schema);
        files = SingletonSupplier.of(() -> current().map(planner::plan).orElse(Map.of()))::obtain;
    }

    IcebergSchema schema() {
        return schema;
    }

    IcebergPosition position() {
        return new IcebergPosition(
                schema.tableUuid(),
                current().map(Snapshot::snapshotId).orElse(null),
                file.identity(),
                schema.digests());
    }

    Optional<Instant> committedAt() {
        return current().map(Snapshot::timestampMillis).map(Instant::ofEpochMilli);
    }

    Listing listing() {
        Instant committed = committedAt().orElse(Instant.EPOCH);
        List<LakeFile> listed = files.get().values().stream()
                .map(each -> new LakeFile(
                        new Entry.File(
                                each.file().data().path(),
                                each.bytes(),
                                committed,
                                each.file().version()),
                        FileRole.UPSERTS,
                        null,
                        List.of(),
                        each.file()))
                .toList();
        return new Listing(listed, file.doubts(), 0, 0, null, null, Waiting.NONE);
    }

    IcebergStatistics statistics() {
        return new IcebergStatistics(schema, planner, current());
    }

    /** One of the listed files. */
    IcebergFile file(String path) {
        return requireNonNull(files.get().get(path)).file();
    }

    boolean holdsDeletes(String path) {
        return files.get().values().stream()
                .flatMap(each -> each.file().deletes().stream())
                .anyMatch(deletes -> deletes.path().equals(path));
    }

    boolean hasSnapshot(long id) {
        return metadata.snapshot(id) != null;
    }

    /** By their paths; none unless the current snapshot has come from that one. */
    Map<String, ScanPlanner.Planned> filesOfAncestor(long id) {
        return current()
                .filter(now -> hasSnapshot(id) && SnapshotUtil.isAncestorOf(now.snapshotId(), id, metadata::snapshot))
                .map(now -> planner.plan(metadata.snapshot(id)))
                .orElse(Map.of());
    }

    private Optional<Snapshot> current() {
        return Optional.ofNullable(metadata.currentSnapshot());
    }
}
