package dev.highwater.benchmark;

import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A folder of generated files, laid out as they lie below a table's root. */
record Lake(Path folder) {

    /** Smaller files are too many to flush one by one. */
    private static final long MIN_FLUSHED_BYTES = 1 << 20;

    List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    Path file(String name) throws IOException {
        return files().stream().filter(file -> file.endsWith(name)).findFirst().orElseThrow();
    }

    /** Makes the files arrive in another folder, in place of any of the same names, without writing their bytes again. */
    void linkInto(Path root) throws IOException {
        for (Path file : files()) {
            Path link = root.resolve(folder.relativize(file));
            Files.createDirectories(link.getParent());
            Files.deleteIfExists(link);
            Files.createLink(link, file);
        }
    }

    void writeCsv(String path, Stream<Sale> rows) {
        writeCsv(path, Sale.NAMES, rows.map(Sale::toCsv));
    }

    void writeCsv(String path, String header, Stream<String> lines) {
        writeLines(path, Stream.concat(Stream.of(header), lines));
    }

    void writeJson(String path, Stream<Sale> rows) {
        writeLines(path, rows.map(sale -> sale.toJson().toString()));
    }

    void writeAvro(String path, Stream<Sale> rows) {
        Schema schema = new Schema.Parser().parse(Sale.AVRO_SCHEMA);
        Path file = folder.resolve(path);
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            Files.createDirectories(file.getParent());
            writer.setCodec(CodecFactory.snappyCodec()).create(schema, file.toFile());
            GenericRecord record = new GenericData.Record(schema);
            for (Iterator<Sale> each = rows.iterator(); each.hasNext(); ) {
                List<Object> values = each.next().avroValues();
                IntStream.range(0, values.size()).forEach(field -> record.put(field, values.get(field)));
                writer.append(record);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeLines(String path, Stream<String> lines) {
        Path file = folder.resolve(path);
        try {
            Files.createDirectories(file.getParent());
            try (Writer writer = Files.newBufferedWriter(file)) {

                for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
                    writer.append(each.next()).append('\n');
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeParquet(String path, Stream<Sale> rows) {
        Iterator<List<Object>> values = rows.map(Sale::values).iterator();
        Iterable<List<Object>> once = () -> values;
        ParquetFiles.write(
                folder.resolve(path),
                Sale.PARQUET_COLUMNS,
                writer -> writer.withCompressionCodec(CompressionCodecName.SNAPPY),
                once);
    }

    /** Keeps the system from writing new files out during a timing. */
    void flush() throws IOException {
        for (Path file : files()) {
            if (Files.size(file) >= MIN_FLUSHED_BYTES) {
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
        }
    }
}
