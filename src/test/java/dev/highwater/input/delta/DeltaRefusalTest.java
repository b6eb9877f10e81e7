package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.struct;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class DeltaRefusalTest extends DeltaServiceTest {

    @ParameterizedTest
    @ValueSource(strings = {"timeMachine", "catalogManaged"})
    void aReaderFeatureIsRefusedByName(String feature) throws IOException {
        load("", file("a", "1=a"));
        delta.features("deletionVectors", feature).add(file("b", "2=b")).commit();

        assertThat(message(failure("DELTA_FEATURE_UNSUPPORTED", ""))).contains(feature);
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aLaterReaderVersionIsRefusedAndAnyWriterFeatureIsNot() throws IOException {
        load("");
        delta.action("{protocol: {minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ['timeMachine']}}")
                .add(file("a", "1=a"))
                .commit();
        refresh();
        assertThat(rows()).containsExactly("1=a");

        delta.action("{protocol: {minReaderVersion: 4, minWriterVersion: 7, readerFeatures: [], writerFeatures: []}}")
                .commit();
        assertThat(message(failure("DELTA_FEATURE_UNSUPPORTED", ""))).contains("reader version 4");
    }

    @Test
    void aDataFileOutsideTheSourceIsRefused() throws IOException {
        load("");
        String name = schema + "-outside";
        ObjectNode outside = file("../../" + name, "1=a");
        Path real = lake.resolveSibling(name + ".parquet");
        for (String path : List.of(
                real.toUri().toString(),
                real.toString(),
                real.toUri() + "?sig=secret",
                real.toUri() + "?sig=secret and: more",
                "C:\\" + name + ".parquet",
                "../../" + name + ".parquet",
                "%2E%2E/%2E%2E/" + name + ".parquet")) {
            delta.add(outside.put("path", path)).commit();
            assertThat(message(failure("PATH_NOT_ALLOWED", ""))).contains(name).doesNotContain("secret");
            delta.remove(outside).commit();
        }
        refresh();
        assertThat(rows()).isEmpty();
    }

    @Test
    void aDeletionVectorOutsideTheSourceOrDamagedFailsTheRefresh() throws IOException {
        load("");
        ObjectNode sound = delta.without(file("a", "1=a", "2=b"), 0);
        Path vector;
        try (Stream<Path> files = Files.list(lake.resolve("t"))) {
            vector = files.filter(file -> file.toString().endsWith(".bin"))
                    .findFirst()
                    .orElseThrow();
        }
        ObjectNode absolute = sound.deepCopy();
        absolute.withObject("deletionVector")
                .put("storageType", "p")
                .put("pathOrInlineDv", vector.toUri().toString());
        delta.add(absolute).commit();
        failure("PATH_NOT_ALLOWED", "");

        delta.remove(absolute).add(sound).commit();
        byte[] bytes = Files.readAllBytes(vector);
        bytes[bytes.length - 5]++;
        Files.write(vector, bytes);
        assertThat(message(failure("BAD_FILE", ""))).contains("deletion vector");

        Files.delete(vector);
        assertThat(message(failure("FILE_CHANGED", "")))
                .contains(vector.getFileName().toString());
    }

    @Test
    void aDataFileThatIsNotWhatWasCommittedFailsTheRefresh() throws IOException {
        delta.schema(struct(ID, V)).add(file("a", "1=a")).commit();
        define(deltaTable(""));
        file("a", "1=a", "2=b");
        assertThat(message(failure("BAD_FILE", ""))).startsWith("t/a.parquet").contains("the Delta log says");

        Files.delete(lake.resolve("t/a.parquet"));
        assertThat(message(failure("FILE_CHANGED", "")))
                .startsWith("t/a.parquet")
                .contains("not there");
    }
}
