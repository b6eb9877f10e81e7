package dev.highwater.testing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.highwater.testing.IcebergOutput.Positions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DeleteFileSet;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * Writes a real Iceberg table into a local folder. Each change is one commit.
 *
 * <pre>{@code
 * IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t")).version(3).create(schema);
 * iceberg.append(iceberg.row(1L, "a"), iceberg.row(2L, "b"));
 * iceberg.deleteByPosition(row -> row.getField("v").equals("a"));
 * }</pre>
 */
public final class IcebergWriter {

    /** The columns of the usual table of a {@link ServiceTest}. */
    public static final Schema ID_V_TS = new Schema(
            optional(1, "id", Types.LongType.get()),
            optional(2, "v", Types.StringType.get()),
            optional(3, "ts", Types.TimestampType.withZone()));

    /** Unless told otherwise, a table has format version 2, Parquet files, no partitions and a version hint. */
    public static final class Builder {
        private final Path folder;
        private final Map<String, String> properties = new HashMap<>();
        private String location;
        private boolean hinted = true;
        private UnaryOperator<PartitionSpec.Builder> partitions = UnaryOperator.identity();

        private Builder(Path folder) {
            this.folder = folder;
            location = "file:" + folder.toAbsolutePath();
            version(2).format(FileFormat.PARQUET);
        }

        public Builder version(int formatVersion) {
            return property(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion));
        }

        public Builder format(FileFormat format) {
            return property(TableProperties.DEFAULT_FILE_FORMAT, format.name());
        }

        public Builder property(String name, String value) {
            properties.put(name, value);
            return this;
        }

        /** What the metadata says, such as {@code s3://lake/warehouse/t}. It stands for the folder, and is never called. */
        public Builder location(String address) {
            location = address;
            return this;
        }

        /** Names the metadata files as a catalog does, {@code 00000-<uuid>}, and writes no {@code version-hint.text}. */
        public Builder withoutHint() {
            hinted = false;
            return this;
        }

        public Builder partitionedBy(UnaryOperator<PartitionSpec.Builder> spec) {
            partitions = spec;
            return this;
        }

        /** Commits a table without a snapshot. Iceberg numbers the fields afresh. */
        public IcebergWriter create(Schema schema) {
            IcebergFolder files = new IcebergFolder(folder, location, hinted);
            PartitionSpec spec =
                    partitions.apply(PartitionSpec.builderFor(schema)).build();
            files.commit(null, TableMetadata.newTableMetadata(schema, spec, location, properties));
            return new IcebergWriter(this, schema, files);
        }
    }

    private final Builder origin;
    private final Schema firstSchema;
    private final IcebergFolder folder;
    private final Table table;
    private final IcebergOutput output;
    private final Map<String, List<IcebergDataFile>> readings = new HashMap<>();

    private IcebergWriter(Builder origin, Schema firstSchema, IcebergFolder folder) {
        this.origin = origin;
        this.firstSchema = firstSchema;
        this.folder = folder;
        table = new BaseTable(folder, "t");
        output = new IcebergOutput(table);
    }

    public static Builder in(Path folder) {
        return new Builder(folder);
    }

    /** For changes of the schema, the spec and the properties, and whatever else has no method here. */
    public Table table() {
        return table;
    }

    /** The address of the current metadata file, under the table's location. */
    public String metadataLocation() {
        return folder.current().metadataFileLocation();
    }

    /** The local file that an address in the metadata stands for. */
    public Path pathOf(String address) {
        return folder.pathOf(address);
    }

    public long snapshotId() {
        return table.currentSnapshot().snapshotId();
    }

    /** Iceberg's own reading of the current snapshot, file by file. */
    public List<IcebergDataFile> files() {
        return readings.computeIfAbsent(metadataLocation(), unread -> IcebergDataFile.of(table));
    }

    /** Iceberg's own reading of the current snapshot. */
    public List<Record> rows() {
        return liveRows(files());
    }

    /** A row of the current schema. Columns beyond the values are null. */
    public Record row(@Nullable Object... values) {
        Record row = GenericRecord.create(table.schema());
        for (int at = 0; at < values.length; at++) {
            row.set(at, values[at]);
        }
        return row;
    }

    /** Writes a file for each partition, and commits nothing. */
    public List<DataFile> write(Iterable<Record> rows) {
        return output.data(rows);
    }

    public List<DataFile> append(Record... rows) {
        return append(List.of(rows));
    }

    public List<DataFile> append(Iterable<Record> rows) {
        List<DataFile> files = write(rows);
        AppendFiles append = table.newAppend();
        files.forEach(append::appendFile);
        append.commit();
        return files;
    }

    /** Puts these rows in the place of all others. */
    public void overwrite(List<Record> rows) {
        OverwriteFiles overwrite = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
        write(rows).forEach(overwrite::addFile);
        overwrite.commit();
    }

    /** Writes each file with a matching row again. A row that changes to null is deleted. */
    public void copyOnWrite(Predicate<Record> where, UnaryOperator<@Nullable Record> change) {
        OverwriteFiles overwrite = table.newOverwrite();
        for (IcebergDataFile file : files()) {
            List<Record> rows = new ArrayList<>();
            boolean matched = false;
            for (Record row : file.live().values()) {
                boolean matches = where.test(row);
                matched |= matches;
                Record next = matches ? change.apply(row) : row;
                if (next != null) {
                    rows.add(next);
                }
            }
            if (matched) {
                overwrite.deleteFile(file.data());
                write(rows).forEach(overwrite::addFile);
            }
        }
        overwrite.commit();
    }

    /** Writes a delete file for each data file, or from format version 3 on a deletion vector. */
    public void deleteByPosition(Predicate<Record> where) {
        mergeOnRead(DeleteGranularity.FILE, where, row -> null);
    }

    /**
     * Deletes the matching rows by position, and adds what they change to unless that is null. Deletion vectors have no
     * scope.
     */
    public void mergeOnRead(DeleteGranularity scope, Predicate<Record> where, UnaryOperator<@Nullable Record> change) {
        List<Positions> deletes = new ArrayList<>();
        List<Record> added = new ArrayList<>();
        for (IcebergDataFile file : files()) {
            List<Long> positions = new ArrayList<>();
            file.live().forEach((position, row) -> {
                if (where.test(row)) {
                    positions.add(position);
                    Record next = change.apply(row);
                    if (next != null) {
                        added.add(next);
                    }
                }
            });
            deletes.add(new Positions(file.data(), file.deletes(), positions));
        }
        RowDelta delta = rowDelta();
        DeleteWriteResult written = output.positionDeletes(scope, deletes);
        written.deleteFiles().forEach(delta::addDeletes);
        written.rewrittenDeleteFiles().forEach(delta::removeDeletes);
        write(added).forEach(delta::addRows);
        delta.commit();
    }

    /** Deletes, in every partition, whatever equals one of the rows in these columns. */
    public void deleteByEquality(List<String> columns, Iterable<Record> rows) {
        PartitionSpec everywhere = unpartitionedSpec();
        RowDelta delta = rowDelta();
        output.equalityDeletes(everywhere, columns, rows).forEach(delta::addDeletes);
        delta.commit();
    }

    /** Deletes whatever equals one of the rows in these columns, and lies in its partition of the current spec. */
    public void deleteByEqualityInPartitions(List<String> columns, List<Record> rows) {
        RowDelta delta = rowDelta();
        for (List<Record> partition : byPartition(rows)) {
            output.equalityDeletes(table.spec(), columns, partition).forEach(delta::addDeletes);
        }
        delta.commit();
    }

    /**
     * Commits as Flink does: the rows, equality deletes of their keys within their partitions, and position deletes of
     * the rows whose key comes again in this commit.
     */
    public void upsert(List<String> key, List<Record> rows) {
        RowDelta delta = rowDelta();
        List<Positions> repeated = new ArrayList<>();
        for (List<Record> partition : byPartition(rows)) {
            DataFile file = write(partition).get(0);
            delta.addRows(file);
            output.equalityDeletes(table.spec(), key, partition).forEach(delta::addDeletes);
            Set<List<Object>> later = new HashSet<>();
            List<Long> positions = new ArrayList<>();
            for (int at = partition.size() - 1; at >= 0; at--) {
                if (!later.add(key.stream().map(partition.get(at)::getField).toList())) {
                    positions.add((long) at);
                }
            }
            repeated.add(new Positions(file, List.of(), positions));
        }
        output.positionDeletes(DeleteGranularity.FILE, repeated).deleteFiles().forEach(delta::addDeletes);
        delta.commit();
    }

    /** Writes the live rows of all files into one file for each partition. */
    public void compact() {
        compaction(files()).commit();
    }

    /**
     * Writes the live rows of these files again, and leaves the commit to the caller. The new files keep today's
     * sequence number, so equality deletes that are committed in between apply to them.
     */
    public RewriteFiles compaction(List<IcebergDataFile> files) {
        RewriteFiles rewrite = table.newRewrite()
                .validateFromSnapshot(snapshotId())
                .dataSequenceNumber(table.currentSnapshot().sequenceNumber());
        files.forEach(file -> rewrite.deleteFile(file.data()));
        write(liveRows(files)).forEach(rewrite::addFile);
        return rewrite;
    }

    /** Puts new position deletes or deletion vectors in the place of all deletes, those by equality too. */
    public void rewriteDeletes(DeleteGranularity scope) {
        DeleteFileSet old = DeleteFileSet.create();
        List<Positions> deletes = new ArrayList<>();
        for (IcebergDataFile file : files()) {
            old.addAll(file.deletes());
            List<Long> dead = LongStream.range(0, file.data().recordCount())
                    .boxed()
                    .filter(position -> !file.live().containsKey(position))
                    .toList();
            deletes.add(new Positions(file.data(), List.of(), dead));
        }
        if (!old.isEmpty()) {
            RewriteFiles rewrite = table.newRewrite().validateFromSnapshot(snapshotId());
            old.forEach(rewrite::deleteFile);
            output.positionDeletes(scope, deletes).deleteFiles().forEach(rewrite::addFile);
            rewrite.commit();
        }
    }

    /** Makes any snapshot that the table still has the current one. */
    public void rollBackTo(long snapshotId) {
        table.manageSnapshots().setCurrentSnapshot(snapshotId).commit();
    }

    /** Expires all snapshots but the current one, and deletes the files that only they had. */
    public void expire() {
        table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).retainLast(1).commit();
    }

    /** Empties the folder, and gives the writer of a new table in it that begins as this one did. */
    public IcebergWriter recreate() {
        try {
            FileSystemUtils.deleteRecursively(origin.folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return origin.create(firstSchema);
    }

    private RowDelta rowDelta() {
        RowDelta delta = table.newRowDelta();
        return table.currentSnapshot() == null ? delta : delta.validateFromSnapshot(snapshotId());
    }

    private PartitionSpec unpartitionedSpec() {
        if (table.specs().values().stream().noneMatch(spec -> spec.fields().isEmpty())) {
            folder.commit(folder.current(), folder.current().addPartitionSpec(PartitionSpec.unpartitioned()));
        }
        return table.specs().values().stream()
                .filter(spec -> spec.fields().isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private Iterable<List<Record>> byPartition(List<Record> rows) {
        return rows.stream()
                .collect(groupingBy(row -> output.partitionOf(table.spec(), row), LinkedHashMap::new, toList()))
                .values();
    }

    private static List<Record> liveRows(List<IcebergDataFile> files) {
        return files.stream().flatMap(file -> file.live().values().stream()).toList();
    }
}
