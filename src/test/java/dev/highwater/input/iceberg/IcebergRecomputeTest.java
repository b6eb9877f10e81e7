package dev.highwater.input.iceberg;

import static java.util.stream.Collectors.toSet;
import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.highwater.input.TableRecomputeContract;
import dev.highwater.testing.IcebergWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;

class IcebergRecomputeTest extends TableRecomputeContract {

    /** The last column is not declared, and tells equal rows apart for deleting them. */
    private static final Schema SCHEMA = new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "v", Types.StringType.get()),
            optional(3, "day", Types.DateType.get()),
            optional(4, "place", Types.StringType.get()));

    private final Map<String, DataFile> written = new HashMap<>();
    private final Map<Set<Stored>, Long> snapshots = new HashMap<>();
    private final Set<Stored> current = new HashSet<>();
    private IcebergWriter iceberg;

    @BeforeEach
    void beginTable() {
        iceberg = IcebergWriter.in(lake.resolve("t")).create(SCHEMA);
    }

    @Override
    protected String inputType() {
        return "iceberg";
    }

    @Override
    protected void commit(List<Stored> removed, List<Stored> added) throws IOException {
        removed.forEach(current::remove);
        current.addAll(added);
        Long earlier = snapshots.get(current);
        if (earlier != null) {
            iceberg.rollBackTo(earlier);
            return;
        }
        OverwriteFiles overwrite = iceberg.table().newOverwrite();
        removed.stream()
                .filter(file -> added.stream().noneMatch(other -> other.name().equals(file.name())))
                .forEach(file -> overwrite.deleteFile(written.get(file.name())));
        for (Stored file : added) {
            if (!written.containsKey(file.name())) {
                written.put(file.name(), write(file));
                overwrite.addFile(written.get(file.name()));
            }
        }
        overwrite.commit();
        Set<String> places = added.stream()
                .flatMap(file -> file.deleted().stream().map(at -> file.name() + ":" + at))
                .collect(toSet());
        if (!places.isEmpty()) {
            iceberg.deleteByPosition(row -> places.contains((String) row.getField("place")));
        }
        snapshots.put(Set.copyOf(current), iceberg.snapshotId());
    }

    private DataFile write(Stored file) throws IOException {
        DataFile data = iceberg.write(IntStream.range(0, file.lines().size())
                        .mapToObj(at -> {
                            Line line = file.lines().get(at);
                            return iceberg.row(line.id(), line.v(), line.day(), file.name() + ":" + at);
                        })
                        .toList())
                .get(0);
        String address = data.location().replaceFirst("[^/]*$", file.name() + ".parquet");
        Files.move(iceberg.pathOf(data.location()), iceberg.pathOf(address));
        return DataFiles.builder(iceberg.table().spec())
                .copy(data)
                .withPath(address)
                .build();
    }
}
