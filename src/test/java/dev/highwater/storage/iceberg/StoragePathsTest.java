package dev.highwater.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.storage.Identity;
import dev.highwater.storage.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares texts, and sends no request. */
class StoragePathsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            folder   | /lake/in/t                                                    | t
            folder   | file:/lake/in/a b%20c/                                        | a b%20c
            folder   | FILE:///lake//in/./t/m                                        | t/m
            folder   | file://localhost/lake/in                                      | ''
            folder   | /lake/inner/t                                                 |
            folder   | /lake                                                         |
            folder   | /lake/in/../out                                               |
            folder   | /lake/in/t\\..\\..\\out                                       |
            folder   | lake/in/t                                                     |
            folder   | file://other/lake/in/t                                        |
            folder   | hdfs:///lake/in/t                                             |
            folder   | ''                                                            |
            s3       | s3://bucket/in/t                                              | t
            s3       | s3a://bucket/in/t                                             | t
            s3       | s3n://bucket/in/t/                                            | t
            s3       | s3://bucket2/in/t                                             |
            s3       | s3://bucket/out/t                                             |
            s3       | gs://bucket/in/t                                              |
            s3       | /in/t                                                         |
            azure    | abfss://box@acc.dfs.core.windows.net/in/t                     | t
            azure    | wasb://box@ACC.blob.core.windows.net/in/t                     | t
            azure    | https://acc.dfs.core.windows.net/box/in/t                     | t
            azure    | https://acc.privatelink.blob.core.windows.net/box/in/t        | t
            azure    | abfss://other@acc.dfs.core.windows.net/in/t                   |
            azure    | abfss://box@other.dfs.core.windows.net/in/t                   |
            azure    | https://acc.blob.core.windows.net/other/in/t                  |
            azure    | https://acc.blob.core.windows.net.example/box/in/t            |
            emulator | abfs://box@acc.dfs.core.windows.net/in/t                      | t
            emulator | http://emulator.example:10000/acc/box/in/t                    | t
            emulator | http://emulator.example:10000/other/box/in/t                  |
            """)
    void anAddressMeansAPathOnlyWithinTheStorage(String storage, String address, @Nullable String path) {
        Location location = switch (storage) {
            case "folder" -> new Location.Folder(Path.of("/lake/in"));
            case "s3" ->
                new Location.S3(
                        URI.create("https://s3.example"), true, "r", "bucket", "in", new Identity.Ambient(null));
            case "azure" -> azure("https://acc.privatelink.blob.core.windows.net");
            default -> azure("http://emulator.example:10000/acc");
        };

        assertThat(new StoragePaths(location).of(address)).isEqualTo(Optional.ofNullable(path));
    }

    @Test
    void aFolderBehindALinkHasBothItsNames(@TempDir Path folder) throws IOException {
        Path real = Files.createDirectory(folder.resolve("real")).toRealPath();
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        StoragePaths paths = new StoragePaths(new Location.Folder(link));

        assertThat(paths.of(link + "/t")).contains("t");
        assertThat(paths.of(real + "/t")).contains("t");
    }

    private static Location azure(String endpoint) {
        return new Location.Azure(URI.create(endpoint), "acc", "box", "in", new Identity.Sas());
    }
}
