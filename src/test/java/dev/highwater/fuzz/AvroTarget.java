package dev.highwater.fuzz;

import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;

import dev.highwater.model.FileFormat;
import dev.highwater.testing.AvroFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An Avro file is read or refused, as its own types and as any others. */
final class AvroTarget implements Target {

    private record Seed(String type, Object value) {}

    private static final List<Seed> SEEDS = List.of(
            new Seed("['null', 'boolean', 'string', 'double']", "01/02/2024"),
            new Seed("{'type': 'int', 'logicalType': 'date'}", 19_000),
            new Seed("{'type': 'long', 'logicalType': 'local-timestamp-micros'}", 1),
            new Seed("{'type': 'long', 'connect.name': 'io.debezium.time.MicroTime'}", 1),
            new Seed("{'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}", new byte[] {1, 2}),
            new Seed("{'type': 'fixed', 'name': 'F', 'size': 12, 'logicalType': 'duration'}", new byte[12]),
            new Seed(record("VariableScaleDecimal", "scale", "'int'", "value", "'bytes'"), row(2, new byte[] {1})),
            new Seed(record("datetime", "date", "'int'", "time", "'long'"), row(1, 2)),
            new Seed("{'type': 'array', 'items': {'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']}}", row("B", "A")),
            new Seed(
                    "{'type': 'map', 'values': " + record("V", "a", "{'type': 'array', 'items': ['null', 'V']}") + "}",
                    Map.of("k", row((Object) row(null, row((Object) row()))))));

    @Override
    public String name() {
        return "avro";
    }

    @Override
    public List<byte[]> seeds(Path scratch) throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (Seed seed : SEEDS) {
            files.add(seed(scratch, seed, "null"));
        }
        for (String codec : List.of("deflate", "snappy", "zstandard", "bzip2", "xz")) {
            files.add(seed(scratch, SEEDS.get(0), codec));
        }
        return files;
    }

    @Override
    public void check(byte[] input, Path scratch) {
        AnyFile.readAsAnyType(AnyFile.of(input, FileFormat.AVRO));
    }

    private static byte[] seed(Path scratch, Seed seed, String codec) throws IOException {
        List<Object> one = row(seed.value());
        return Files.readAllBytes(AvroFiles.write(
                scratch.resolve("seed.avro"),
                record("R", "v", seed.type()),
                AvroFiles.codec(codec),
                List.of(one, one, one)));
    }
}
