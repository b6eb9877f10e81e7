package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.highwater.format.compression.Compression;
import dev.highwater.testing.Api;
import dev.highwater.testing.Packed;
import dev.highwater.testing.ParquetFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Hourly tables whose folders differ in headers, orders and extensions. In the cases, {@code ~} ends a line. */
class FolderDiscoveryTest extends DiscoveringTest {

    private static final String UPSERTS = "t/IncrementalData/2024/03/01/09/Upserts/";
    private static final String NAMED =
            "required int64 id; required binary first (STRING); required binary last (STRING); required binary ts (STRING);";

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            k1,a,2024-01-01~k2,b,2024-01-01         ! id,v,ts~k1,new,2024-03-01 ! id~k2 ! {fullHeader: false}
            id,v,ts~k1,a,2024-01-01~k2,b,2024-01-01 ! id,v,ts~k1,new,2024-03-01 ! k2    ! {deletesHeader: false}
            id,v,ts~k1,a,2024-01-01~k2,b,2024-01-01 ! k1,new,2024-03-01         ! k2    ! {upsertsHeader: false, deletesHeader: false}
            k2,b,2024-01-01~k1,new,2024-03-01       !              ! id,v,ts~k2,,2024-03-01 ! {fullHeader: false, upsertsHeader: false}
            """)
    void givesEachFolderItsHeader(String full, String upserts, String deletes, String headers) {
        JsonNode definition = onlyTable(discoverHourly(full, upserts, deletes));

        ObjectNode input = (ObjectNode) Api.json("{type: 'hourly', root: 't', format: 'csv'}");
        assertThat(definition.path("input")).isEqualTo(input.setAll((ObjectNode) Api.json(headers)));
        assertThat(columns(definition)).containsExactly("id string", "v string", "ts datetime");
        assertThat(loadAsText(definition)).containsExactly("k1|new|2024-03-01T00:00:00Z");
    }

    @Test
    void keepsTheLastColumnOfAFileWhoseFirstRowLeavesItEmpty() {
        write("t/FullData/a.csv", "1,2024-01-01T00:00Z,", "2,2024-01-01T00:00Z,x");

        assertThat(loadAsText(onlyTable(discover("t"))))
                .containsExactly("1|2024-01-01T00:00:00Z|null", "2|2024-01-01T00:00:00Z|x");
    }

    @Test
    void declaresColumnsInTheOrderOfTheFilesWithoutAHeader() {
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"),
                "required binary ts (STRING); required binary v (STRING); required int64 id;",
                row("2024-01-01", "a", 1));
        write(UPSERTS + "u.csv", "2,b,2024-03-01");

        JsonNode definition = onlyTable(discover("t"));

        assertThat(columns(definition)).containsExactly("id integer", "v string", "ts datetime");
        assertThat(loadAsText(definition)).containsExactly("1|a|2024-01-01T00:00:00Z", "2|b|2024-03-01T00:00:00Z");
    }

    @Test
    void givesADraftWhereOnlyTheValuesSuggestAnotherOrder() {
        ParquetFiles.write(lake.resolve("t/FullData/a.parquet"), NAMED, row(1, "Ada", "Byron", "2024-01-01"));
        write(UPSERTS + "u.csv", "1,King,Ada,2024-03-01");

        assertThat(load(onlyDraft(discover("t"), "another order")))
                .containsExactly(Api.json("{id: '1', last: 'King', first: 'Ada', ts: '2024-03-01T00:00:00Z'}"));
    }

    @Test
    void saysSoWhereNothingShowsTheOrder() {
        ParquetFiles.write(lake.resolve("t/FullData/a.parquet"), NAMED, row(1, "Ada", "Byron", "2024-01-01"));
        write(UPSERTS + "u.csv", "2,Alan,Turing,2024-03-01");

        JsonNode found = discover("t");

        assertThat(notes(found)).contains("is taken to have the order of t/FullData/a.parquet");
        assertThat(loadAsText(onlyTable(found))).endsWith("2|Alan|Turing|2024-03-01T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            1,a,2024-01-01T00:00Z         ! b,2,2024-03-01T00:00Z   ! another order
            1,Ada,Byron,2024-01-01T00:00Z ! 1,King,Ada,2024-03-01T00:00Z ! another order
            id,v,ts~1,a,2024-01-01T00:00Z ! 2,b,2024-03-01T00:00Z,x ! more fields
            id,n,ts~1,5,2024-01-01T00:00Z ! 2,b,2024-03-01T00:00Z   ! field 2 holds other values
            """)
    void givesADraftWhereNoOrderSuitsAllFiles(String full, String upserts, String decision) {
        assertThat(onlyDraft(discoverHourly(full, upserts, null), decision)
                        .at("/input/root")
                        .stringValue())
                .isEqualTo("t");
    }

    @ParameterizedTest
    @CsvSource({
        "0000_part_00, *",
        "a.csv0000_part_00, *",
        "0000_part_00.gz, .gz",
        "a.csv.zst, .csv.zst",
        "a.bz2, .bz2",
        "a.zip, .zip",
        "a.txt, .txt",
        "a.OUT, .out",
        "a.parquet.gzip, .parquet.gzip",
        "parquet_0, *"
    })
    void readsFilesWithOtherExtensionsInEitherKindOfInput(String name, String extension) throws IOException {
        for (String folder : List.of("t/FullData/", "set/")) {
            if (name.contains("parquet")) {
                ParquetFiles.write(
                        lake.resolve(folder + name),
                        "required int64 id; required int64 ts (TIMESTAMP(MILLIS,true));",
                        row(1, 0));
            } else {
                write(folder + name, packed(name, "id,ts\n1,1970-01-01T00:00Z\n"));
            }
        }

        JsonNode hourly = onlyTable(discover("t"));

        assertThat(hourly.at("/input/extensions/0").stringValue()).isEqualTo(extension);
        assertThat(List.of(loadAsText(hourly), loadAsText(onlyTable(discover("set")))))
                .containsOnly(List.of("1|1970-01-01T00:00:00Z"));
    }

    @Test
    void leavesCopiesAndProseBesideUsualFilesUnread() {
        full("a.csv", "1,a,2024-01-01");
        full("a.csv.bak", "2,b,2024-01-01");
        write("t/FullData/notes.txt", "Exported daily, at noon");
        write("t/FullData/manifest", "{\"a\": 1, \"b\": 2, \"c\": 3}");

        JsonNode found = discover("t");

        assertThat(onlyTable(found).path("input").has("extensions")).isFalse();
        assertThat(notes(found)).contains("a refresh will not read, for their folder or their extension: 3");
    }

    @Test
    void givesADraftWhereAnyNameWouldPickOtherFilesToo() {
        full("0000_part_00", "1,a,2024-01-01");
        full("0000_part_00.bak", "2,b,2024-01-01");

        assertThat(onlyDraft(discover("t"), "also picks t/FullData/0000_part_00.bak")
                        .at("/input/extensions/0")
                        .stringValue())
                .isEqualTo("*");
    }

    @Test
    void givesADraftWhereNoChangeLiesInAnHour() {
        full("a.csv", "1,a,2024-01-01");
        upserts("2024-03-01", "u.csv", "1,b,2024-03-01");

        assertThat(key(onlyDraft(discover("t"), "None of its changes would be read", "2024-03-01")))
                .containsExactly("id");
    }

    private static byte[] packed(String name, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "gz" -> new GZIPOutputStream(bytes);
            case "zst" -> new ZstdOutputStream(bytes);
            case "bz2" -> new BZip2CompressorOutputStream(bytes);
            case "zip" -> {
                ZipOutputStream zip = new ZipOutputStream(bytes);
                zip.putNextEntry(new ZipEntry("a.csv"));
                yield zip;
            }
            default -> bytes;
        }) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales.zip", "sales.csv.zip"})
    void readsAFileAndNotTheArchiveThatItCameFrom(String archive) throws IOException {
        for (String folder : new String[] {"in/", "t/FullData/"}) {
            byte[] content = Files.readAllBytes(write(folder + "sales.csv", "id,ts", "1,2024-01-01"));
            write(folder + archive, Packed.pack(Compression.ZIP, content));
        }

        JsonNode set = discover("in");

        assertThat(notes(set)).contains("beside their unpacked files", archive);
        assertThat(loadAsText(onlyTable(set))).hasSize(1);
        assertThat(onlyTable(discover("t")).path("input").has("extensions")).isFalse();
    }

    @Test
    void takesNoManifestForRows() {
        full("0000_part_00", "1,a,2024-01-01");
        write("t/FullData/manifest", "{", "  \"entries\": [{\"url\": \"a\"}, {\"url\": \"b\"}]", "}");

        assertThat(columns(onlyDraft(discover("t"), "also picks t/FullData/manifest")))
                .containsExactly("id integer", "v string", "ts datetime");
    }
}
