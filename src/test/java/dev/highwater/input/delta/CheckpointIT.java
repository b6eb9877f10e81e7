package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.GZIP;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.LZ4_RAW;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.UNCOMPRESSED;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.ZSTD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.testing.DeltaWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints are all that Hadoop is used for, and the jar holds less of it than the tests' class path does. */
class CheckpointIT {

    private static final List<CompressionCodecName> CODECS = List.of(UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4_RAW);

    @TempDir
    Path lake;

    @Test
    void theJarReadsCheckpointsOfEveryCodec() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                "target/highwater.jar",
                "-Dloader.path=target/test-classes",
                "-Dloader.main=" + ListFiles.class.getName(),
                "org.springframework.boot.loader.launch.PropertiesLauncher",
                lake.toString()));
        for (CompressionCodecName codec : CODECS) {
            writeOnlyACheckpoint(codec);
            command.add(codec.name());
        }

        Process jar = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(jar.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(jar.waitFor()).as(output).isZero();
        assertThat(CODECS).allSatisfy(codec -> assertThat(output).contains(codec + "/part.parquet"));
    }

    private void writeOnlyACheckpoint(CompressionCodecName codec) throws IOException {
        Path root = Files.createDirectory(lake.resolve(codec.name()));
        DeltaWriter delta = new DeltaWriter(root).features().schema(struct(field("id", "long")));
        delta.add(delta.describe(Files.createFile(root.resolve("part.parquet"))))
                .commit();
        delta.commit();
        delta.checkpoint(codec);
        Files.delete(delta.commitFile(0));
    }

    /** Runs on the jar's class path. Takes a lake, and the folders of tables in it. */
    static final class ListFiles {

        public static void main(String[] arguments) {
            Path lake = Path.of(arguments[0]);
            FolderStorage storage = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
            for (String table : List.of(arguments).subList(1, arguments.length)) {
                DeltaLog.list(storage, table)
                        .forEachFile((file, statistics) ->
                                System.out.println(file.logged().path()));
            }
        }
    }
}
