package dev.highwater.testing;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.InputType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Writes a lake for one kind of input. A file has rows such as {@code 1=a}, of {@code id}, {@code v} and {@code ts}. */
public interface TestInput {

    /** The fields of a table that reads the lake by the key {@code id}. */
    String fields();

    /** Adds a file, or puts other rows in the place of its own. Gives its path in the source. */
    String put(String name, String... rows) throws IOException;

    void remove(String name) throws IOException;

    /** Writes the rows so that discovery can tell the kind of input, which one plain file does not always show. */
    default void putRecognisably(String... rows) throws IOException {
        put("first", rows);
    }

    /** An input in this folder of the lake, which nothing but {@link #put} creates. */
    static TestInput of(InputType type, Path lake, String root) {
        return switch (type) {
            case HOURLY -> new Hourly(new CsvFiles(lake), root);
            case FILESET -> new FileSet(new CsvFiles(lake), root);
            case CHANGES -> new Changes(new CsvFiles(lake), root);
            case SNAPSHOTS -> new Snapshots(new CsvFiles(lake), root);
            case SYNAPSE_LINK -> new SynapseInputWriter(lake, root);
            case DELTA -> new Delta(lake, root, new DeltaWriter(lake.resolve(root)), new HashMap<>());
            case ICEBERG -> new IcebergInputWriter(lake, root);
        };
    }

    /** The rows for a Parquet file. */
    static List<List<Object>> typed(String... rows) {
        return Stream.of(rows)
                .map(row -> row.split("=", -1))
                .map(row -> ParquetFiles.row(row[0].isEmpty() ? null : Long.valueOf(row[0]), row[1], Instant.EPOCH))
                .toList();
    }

    /** Each version of a file has a later {@code ts} than all before it. */
    final class CsvFiles {
        private final Path lake;
        private Instant time = Instant.parse("2024-01-01T00:00:00Z");

        CsvFiles(Path lake) {
            this.lake = lake;
        }

        String write(String path, String... rows) throws IOException {
            return write(path, "id,v,ts", "", rows);
        }

        /** @param start what each record has ahead of its row */
        String write(String path, String header, String start, String[] rows) throws IOException {
            time = time.plusSeconds(1);
            new FolderLake(lake)
                    .put(
                            path,
                            Stream.of(rows)
                                    .map(row -> start + row.replace('=', ',') + "," + time + "\n")
                                    .collect(joining("", header + "\n", "")));
            Files.setLastModifiedTime(lake.resolve(path), FileTime.from(time));
            return path;
        }

        void copy(String path, String to) throws IOException {
            Files.copy(lake.resolve(path), lake.resolve(to));
        }

        void delete(String path) throws IOException {
            Files.delete(lake.resolve(path));
        }
    }

    /** The file {@code first} is FullData. */
    record Hourly(CsvFiles files, String root) implements TestInput {
        @Override
        public String fields() {
            return "input: {type: 'hourly', root: '%s', format: 'csv'}".formatted(root);
        }

        @Override
        public String put(String name, String... rows) throws IOException {
            return files.write(pathOf(name), rows);
        }

        @Override
        public void remove(String name) throws IOException {
            files.delete(pathOf(name));
        }

        private String pathOf(String name) {
            return root + (name.equals("first") ? "/FullData/" : "/IncrementalData/2024/01/01/00/Upserts/") + name
                    + ".csv";
        }
    }

    record FileSet(CsvFiles files, String root) implements TestInput {

        @Override
        public String fields() {
            return "input: {type: 'fileset', pattern: '%s/{*}.csv', format: 'csv', onRemoved: 'delete'}"
                    .formatted(root);
        }

        @Override
        public String put(String name, String... rows) throws IOException {
            return files.write(pathOf(name), rows);
        }

        @Override
        public void remove(String name) throws IOException {
            files.delete(pathOf(name));
        }

        private String pathOf(String name) {
            return root + "/" + name + ".csv";
        }
    }

    /** The file {@code first} is initial. */
    record Changes(CsvFiles files, String root) implements TestInput {

        @Override
        public String fields() {
            return """
                    input: {type: 'changes', format: 'csv', initial: '%1$s/LOAD{*}.csv', pattern: '%1$s/{at:yyyy}/{at:MM}/{at:dd}/{*}.csv',
                            operation: {field: 'Op', upsert: ['I', 'U'], delete: ['D']}}, maxDeletePercent: 100""".formatted(root);
        }

        @Override
        public String put(String name, String... rows) throws IOException {
            return files.write(pathOf(name), "Op,id,v,ts", "I,", rows);
        }

        @Override
        public void remove(String name) throws IOException {
            files.delete(pathOf(name));
        }

        private String pathOf(String name) {
            return root + (name.equals("first") ? "/LOAD00000001" : "/2024/01/01/" + name) + ".csv";
        }
    }

    /** All files are one snapshot, whose folder is overwritten. */
    record Snapshots(CsvFiles files, String root) implements TestInput {

        @Override
        public String fields() {
            return "input: {type: 'snapshots', pattern: '%s/{*}.csv', format: 'csv'}, lastUpdated: null, maxDeletePercent: 100"
                    .formatted(root);
        }

        @Override
        public String put(String name, String... rows) throws IOException {
            return files.write(pathOf(name), rows);
        }

        @Override
        public void remove(String name) throws IOException {
            files.delete(pathOf(name));
        }

        @Override
        public void putRecognisably(String... rows) throws IOException {
            files.copy(put("2024-01-01", rows), pathOf("2024-01-02"));
        }

        private String pathOf(String name) {
            return root + "/" + name + ".csv";
        }
    }

    /** Each step is a commit, and a file's other rows come under a new name. */
    record Delta(Path lake, String root, DeltaWriter log, Map<String, ObjectNode> live) implements TestInput {
        public Delta {
            log.features("deletionVectors")
                    .schema(DeltaWriter.struct(
                            DeltaWriter.field("id", "long"),
                            DeltaWriter.field("v", "string"),
                            DeltaWriter.field("ts", "timestamp")));
        }

        @Override
        public String fields() {
            return "input: {type: 'delta', root: '%s'}, lastUpdated: null".formatted(root);
        }

        @Override
        public String put(String name, String... rows) throws IOException {
            String path = "%s/%s-%s.parquet".formatted(root, name, UUID.randomUUID());
            String schema =
                    "optional int64 id; optional binary v (STRING); optional int64 ts (TIMESTAMP(MICROS,true));";
            ObjectNode file =
                    log.describe(ParquetFiles.write(lake.resolve(path), schema, options -> options, typed(rows)));
            Optional.ofNullable(live.put(name, file)).ifPresent(log::remove);
            log.add(file).commit();
            return path;
        }

        @Override
        public void remove(String name) throws IOException {
            log.remove(live.remove(name)).commit();
        }
    }
}
