package dev.highwater.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.OverwriteFiles;

/** Each step is a commit, and a file's other rows come under a new name. */
final class IcebergInputWriter implements TestInput {

    private static final String STORED =
            "optional int64 id = 1; optional binary v (STRING) = 2; optional int64 ts (TIMESTAMP(MICROS,true)) = 3;";

    private final Path lake;
    private final String root;
    private final Map<String, DataFile> live = new HashMap<>();
    private IcebergWriter iceberg;

    IcebergInputWriter(Path lake, String root) {
        this.lake = lake;
        this.root = root;
    }

    @Override
    public String fields() {
        return "input: {type: 'iceberg', root: '%s'}, lastUpdated: null".formatted(root);
    }

    @Override
    public String put(String name, String... rows) throws IOException {
        if (iceberg == null) {
            iceberg = IcebergWriter.in(lake.resolve(root)).create(IcebergWriter.ID_V_TS);
        }
        String address = "%s/data/%s-%s.parquet".formatted(iceberg.table().location(), name, UUID.randomUUID());
        Path written = ParquetFiles.write(iceberg.pathOf(address), STORED, options -> options, TestInput.typed(rows));
        DataFile file = DataFiles.builder(iceberg.table().spec())
                .withPath(address)
                .withFileSizeInBytes(Files.size(written))
                .withRecordCount(rows.length)
                .build();
        OverwriteFiles commit = iceberg.table().newOverwrite().addFile(file);
        Optional.ofNullable(live.put(name, file)).ifPresent(commit::deleteFile);
        commit.commit();
        return lake.relativize(written).toString();
    }

    @Override
    public void remove(String name) {
        iceberg.table().newDelete().deleteFile(live.remove(name)).commit();
    }
}
