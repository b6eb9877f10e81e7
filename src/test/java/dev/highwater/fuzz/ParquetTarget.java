package dev.highwater.fuzz;

import static dev.highwater.testing.ParquetFiles.row;

import dev.highwater.model.FileFormat;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A Parquet file is read or refused, as its own types and as any others. */
final class ParquetTarget implements Target {

    private record Seed(String schema, Object value, Object other) {}

    private static final Instant TIME = Instant.parse("2024-05-01T10:00:00Z");

    private static final List<Seed> SEEDS = List.of(
            new Seed("optional boolean v;", true, false),
            new Seed("optional int32 v (DATE);", 19_000, -5),
            new Seed("optional int32 v (DECIMAL(9,2));", 150, -7),
            new Seed("required int64 v (TIMESTAMP(MICROS,false));", TIME, 0),
            new Seed("optional int64 v (TIME(NANOS,true));", 1_000_000, 0),
            new Seed("optional int96 v;", TIME, Instant.EPOCH),
            new Seed("optional double v;", 1.5, Double.NaN),
            new Seed("optional binary v (STRING);", "01/02/2024", "01/02/2024 10:00"),
            new Seed("optional binary v (DECIMAL(40,3));", new BigDecimal("1e30"), BigDecimal.ONE),
            new Seed("optional fixed_len_byte_array(16) v (UUID);", new UUID(1, 2), new UUID(1, 3)),
            new Seed(
                    "optional group v (LIST) { repeated group list { optional binary element (JSON); } }",
                    row(List.of(row("[1]"), row((Object) null))),
                    row(List.of())),
            new Seed("""
                    optional group v (MAP) { repeated group key_value {
                      required binary key (STRING); optional group value { repeated int32 a; optional binary b; } } }""", row(List.of(row("k", row(List.of(1, 2), "b")), row("l", null))), null));

    private static final List<UnaryOperator<ExampleParquetWriter.Builder>> WRITERS = List.of(
            writer -> writer.withDictionaryEncoding(false),
            writer -> writer.withDictionaryEncoding(false).withWriterVersion(WriterVersion.PARQUET_2_0),
            writer -> writer.withDictionaryEncoding(false).withByteStreamSplitEncoding("v", true),
            writer -> writer.withPageRowCountLimit(4).withMinRowCountForPageSizeCheck(4),
            writer -> writer.withCompressionCodec(CompressionCodecName.SNAPPY).withRowGroupRowCountLimit(4));

    @Override
    public String name() {
        return "parquet";
    }

    /** Without checksums, which would turn most changes away at the door. */
    @Override
    public List<byte[]> seeds(Path scratch) throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (Seed seed : SEEDS) {
            List<Object> one = row(seed.value());
            List<Object> other = row(seed.other());
            for (UnaryOperator<ExampleParquetWriter.Builder> options : WRITERS) {
                files.add(Files.readAllBytes(ParquetFiles.write(
                        scratch.resolve("seed.parquet"),
                        seed.schema(),
                        writer -> options.apply(writer).withPageWriteChecksumEnabled(false),
                        List.of(one, one, other, one, other, other, one, one))));
            }
        }
        return files;
    }

    @Override
    public void check(byte[] input, Path scratch) {
        AnyFile.readAsAnyType(AnyFile.of(input, FileFormat.PARQUET));
    }
}
