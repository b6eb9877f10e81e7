package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.Warning;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetadataFolderTest {

    @TempDir
    Path lake;

    private Storage storage;
    private long written;

    @BeforeEach
    void openLake() throws IOException {
        Files.createDirectories(lake.resolve("t/metadata"));
        storage = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            v9.metadata.json v10.metadata.json;            ;                       v10.metadata.json;
            v1.metadata.json v2.metadata.json;             ' ';                    v2.metadata.json;
            v1.metadata.json v2.metadata.json;             2;                      v2.metadata.json;
            v1.metadata.json v2.metadata.json;             1;                      v1.metadata.json;         v2.metadata.json
            v1701803553322000000.metadata.json;            1701803553322000000;    v1701803553322000000.metadata.json;
            v1.metadata.json;                              s3://lake/t/metadata/v1.metadata.json; v1.metadata.json;
            v1.gz.metadata.json v2.gz.metadata.json;       1;                      v1.gz.metadata.json;      v2.gz.metadata.json
            00001-a.metadata.json 00002-b.metadata.json.gz; ;                      00002-b.metadata.json.gz;
            00001-a.metadata.json 00002-b.metadata.json;   2;                      00002-b.metadata.json;
            00002-a.metadata.json 00002-b.metadata.json;   00002-a;                00002-a.metadata.json;
            00002-a.metadata.json 00002-b.metadata.json;   00002-a.metadata.json;  00002-a.metadata.json;
            00002-a.metadata.json 00001-b.metadata.json;   ;                       00002-a.metadata.json;
            """)
    void theHintOrElseTheHighestNumberDecides(String names, String hint, String current, String later)
            throws IOException {
        for (String name : names.split(" ", -1)) {
            write(name, "one");
        }
        if (hint != null) {
            Files.writeString(lake.resolve("t/metadata/version-hint.text"), hint + "\r\n");
        }

        MetadataFile found = current();

        assertThat(found.file().name()).isEqualTo(current);
        assertThat(found.read(storage).uuid()).isEqualTo("one");
        assertThat(found.doubts().stream().map(Warning::relativePath))
                .isEqualTo(later == null ? List.of() : List.of("t/metadata/" + later));
    }

    @Test
    void aLaterTableIsFollowedBesideTheFilesOfADroppedOne() throws IOException {
        write("00001-a.metadata.json", "dropped");
        write("00000-b.metadata.json", "new");
        assertThat(current().file().name()).isEqualTo("00000-b.metadata.json");

        write("00001-c.metadata.json", "new");
        assertThat(current().file().name()).isEqualTo("00001-c.metadata.json");
    }

    @Test
    void thatHoldsInACopyAndWhileTheOlderTableIsStillWritten() throws IOException {
        for (String name : List.of("00000-a", "00001-a", "00002-a", "00000-b", "00001-b", "00003-a")) {
            write(name + ".metadata.json", name.substring(6));
        }
        Files.writeString(lake.resolve("t/metadata/00000-unfinished.metadata.json"), "{");

        MetadataFile found = current();

        assertThat(found.file().name()).isEqualTo("00001-b.metadata.json");
        assertThat(found.doubts().stream().map(Warning::relativePath))
                .containsExactly("t/metadata/00003-a.metadata.json");
    }

    @Test
    void whatCannotBeToldIsRefused() throws IOException {
        assertThatThrownBy(this::current).hasMessageContaining("no numbered metadata file");

        write("00001-a.metadata.json", "one");
        write("00001-b.metadata.json", "one");
        assertThatThrownBy(this::current).hasMessageContainingAll("00001-a", "00001-b", "same number");

        Files.writeString(lake.resolve("t/metadata/version-hint.text"), "../../other/metadata/v1");
        assertThatThrownBy(this::current).hasMessageContaining("names no metadata file");
    }

    @Test
    void metadataThatUnpacksBeyondTheLimitIsRefused() throws IOException {
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(lake.resolve("t/metadata/v1.gz.metadata.json")))) {
            for (long megabytes = 0; megabytes <= MetadataFile.MAX_BYTES >> 20; megabytes++) {
                out.write(new byte[1 << 20]);
            }
        }

        assertThatThrownBy(() -> current().read(storage)).hasMessageContaining("larger heap");
    }

    private MetadataFile current() {
        return new MetadataFolder(storage, "t").current();
    }

    private void write(String name, String uuid) throws IOException {
        Path file = lake.resolve("t/metadata/" + name);
        String json = """
                {"format-version": 1, "table-uuid": "%s", "location": "/t", "last-updated-ms": %d, "last-column-id": 0,
                 "schema": {"type": "struct", "fields": []}, "partition-spec": []}""".formatted(uuid, ++written);
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = name.contains(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(json.getBytes(StandardCharsets.UTF_8));
        }
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000 * written));
    }
}
