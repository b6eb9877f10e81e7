package dev.highwater.input.delta;

import dev.highwater.input.delta.DeltaFile.DeletionVector;
import dev.highwater.model.Causes;
import dev.highwater.model.DeltaPosition;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The calls to Delta Kernel. Only this class and its engine know Kernel's {@code internal} types. */
final class Kernel {

    /** Kernel accepts more, but leaves it to its caller to read the data files accordingly. */
    private static final Set<String> READER_FEATURES = Set.of(
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            // These concern only columns of their types, which are refused if they are declared.
            "geospatial",
            "variantShredding",
            "variantShredding-preview",
            "variantType",
            "variantType-preview");

    private static final String CATALOG_MANAGED = "catalogManaged";

    private final TableFolder table;
    private final StorageFileIO storage;
    private final Engine engine;

    Kernel(TableFolder table, List<Entry> logEntries) {
        this.table = table;
        this.storage = new StorageFileIO(table, logEntries);
        this.engine = new LenientEngine(storage);
    }

    DeltaSnapshot snapshot(long version, String commitVersion) {
        try {
            Snapshot snapshot = snapshotAt(version);
            DeltaSchema schema = schemaOf(snapshot);
            return new DeltaSnapshot(
                    new DeltaPosition(snapshot.getMetadata().getId(), version, commitVersion, schema.digests()),
                    schema.shown(),
                    files(snapshot, schema));
        } catch (IOException | RuntimeException e) {
            throw explained("its log at version " + version, e);
        }
    }

    Instant committedAt(long version) {
        try {
            return Instant.ofEpochMilli(snapshotAt(version).getTimestamp(engine));
        } catch (RuntimeException e) {
            throw explained("its log at version " + version, e);
        }
    }

    /** As {@link DeltaLog#forEachFile}. */
    List<Entry.File> forEachFile(long version, BiConsumer<DeltaFile, @Nullable String> visitor) {
        storage.auditStatistics();
        try {
            Snapshot snapshot = snapshotAt(version);
            DeltaSchema schema = schemaOf(snapshot);
            scan(
                    snapshot,
                    true,
                    row -> visitor.accept(
                            file(row, schema), added(row).getStatsJson().orElse(null)));
            return storage.checkpointFiles();
        } catch (IOException | RuntimeException e) {
            throw explained("its log at version " + version, e);
        }
    }

    /** Tells whether a position is among those of the vector. */
    LongPredicate load(DeletionVector vector) {
        DeletionVectorDescriptor descriptor = new DeletionVectorDescriptor(
                vector.storageType(),
                vector.pathOrInline(),
                Optional.ofNullable(vector.offset()),
                vector.bytes(),
                vector.rows());
        try {
            if (vector.rows() != 0) {
                VectorSizes.requireOneBitmap(startOf(vector, descriptor), table);
            }
            RoaringBitmapArray positions =
                    DeletionVectorUtils.loadNewDvAndBitmap(engine, StorageFileIO.TABLE, descriptor)._2;
            return positions::contains;
        } catch (IOException | RuntimeException e) {
            throw explained("a deletion vector", e);
        }
    }

    /** The first bytes of a vector, if there is room for all that the log says it has. */
    private byte[] startOf(DeletionVector vector, DeletionVectorDescriptor descriptor) throws IOException {
        if (descriptor.isInline()) {
            VectorSizes.requireRoom(vector, vector.pathOrInline().length(), table);
            return descriptor.inlineData();
        }
        InputFile file = storage.newInputFile(descriptor.getAbsolutePath(StorageFileIO.TABLE), 0);
        long start = descriptor.getOffset().orElse(0) + (long) Integer.BYTES;
        VectorSizes.requireRoom(vector, file.length() - start, table);
        try (SeekableInputStream stream = file.newStream()) {
            stream.seek(start);
            return stream.readNBytes(VectorSizes.HEADER_BYTES);
        }
    }

    private void requireReadable(Snapshot snapshot) {
        List<String> refused = snapshot.getProtocol().getReaderFeatures().stream()
                .filter(feature -> !READER_FEATURES.contains(feature))
                .toList();
        if (!refused.isEmpty()) {
            throw table.unsupported(refused);
        }
    }

    private Snapshot snapshotAt(long version) {
        Snapshot snapshot = TableManager.loadSnapshot(StorageFileIO.TABLE)
                .atVersion(version)
                .build(engine);
        requireReadable(snapshot);
        return snapshot;
    }

    private static DeltaSchema schemaOf(Snapshot snapshot) {
        return new DeltaSchema(
                LenientEngine.unpack(snapshot.getSchema()),
                snapshot.getPartitionColumnNames(),
                snapshot.getTableProperties());
    }

    private List<DeltaFile> files(Snapshot snapshot, DeltaSchema schema) throws IOException {
        Map<String, DeltaFile> files = new HashMap<>();
        scan(snapshot, false, row -> {
            DeltaFile file = file(row, schema);
            if (files.put(file.logged().path(), file) != null) {
                throw table.damaged(
                        "its log holds %s twice".formatted(file.logged().path()), null);
            }
        });
        return List.copyOf(files.values());
    }

    private void scan(Snapshot snapshot, boolean withStatistics, Consumer<Row> visitor) throws IOException {
        try (CloseableIterator<FilteredColumnarBatch> batches =
                snapshot.getScanBuilder().build().getScanFiles(engine, withStatistics)) {
            while (batches.hasNext()) {
                batches.next().getRows().toInMemoryList().forEach(visitor);
            }
        }
    }

    private static AddFile added(Row row) {
        return new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
    }

    private DeltaFile file(Row row, DeltaSchema schema) {
        AddFile added = added(row);
        DeletionVector deletions = added.getDeletionVector().map(Kernel::vector).orElse(null);
        Instant modified = Instant.ofEpochMilli(added.getModificationTime());
        String version =
                added.getSize() + "@" + modified + (deletions == null ? "" : " without " + deletions.identity());
        return new DeltaFile(
                table.root(),
                new Entry.File(table.resolveUri(added.getPath()), added.getSize(), modified, version),
                schema.shown(),
                schema.partitionValues(InternalScanFileUtils.getPartitionValues(row)),
                deletions);
    }

    private static DeletionVector vector(DeletionVectorDescriptor logged) {
        return new DeletionVector(
                logged.getStorageType(),
                logged.getPathOrInlineDv(),
                logged.getOffset().orElse(null),
                logged.getSizeInBytes(),
                logged.getCardinality());
    }

    /** Kernel wraps what the storage throws, at times more than once. */
    private HighwaterException explained(String subject, Exception failure) {
        for (Throwable cause : Causes.of(failure).toList()) {
            if (cause instanceof HighwaterException known) {
                return known;
            }
            if (cause instanceof UnsupportedTableFeatureException refusal) {
                return table.unsupported(refusal.getUnsupportedFeatures());
            }
            if (cause instanceof UnsupportedProtocolVersionException refusal) {
                return table.unsupported(List.of("reader version " + refusal.getVersion()));
            }
            // Kernel takes it for its caller's mistake that no catalog was asked, and has no exception for that.
            if (cause instanceof IllegalArgumentException
                    && String.valueOf(cause.getMessage()).contains(CATALOG_MANAGED)) {
                return table.unsupported(List.of(CATALOG_MANAGED));
            }
        }
        String finding = String.valueOf(Causes.innermost(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        return table.damaged(
                "%s is faulty (%s)".formatted(subject, finding.replace(StorageFileIO.TABLE, table.root())), failure);
    }
}
