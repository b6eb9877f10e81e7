package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BrowseTest extends ServiceTest {

    @Test
    void listsFoldersAndFilesInPages() {
        write("in/b.csv", "12345");
        write("in/a/x.csv", "x");
        write("in/c.csv", "x");

        List<JsonNode> items = api.all(source + "/browse?path=in/", 2);

        assertThat(items)
                .extracting(item -> item.path("path").stringValue())
                .containsExactly("in/a", "in/b.csv", "in/c.csv");
        assertThat(items.get(0)).isEqualTo(Api.json("{name: 'a', path: 'in/a', type: 'folder'}"));
        assertThat(items.get(1).path("type").stringValue()).isEqualTo("file");
        assertThat(items.get(1).path("bytes").intValue()).isEqualTo(6);
        assertThat(Instant.parse(items.get(1).path("modifiedAt").stringValue())).isAfter(Instant.EPOCH);
        assertThat(Api.texts(api.get(source + "/browse").path("items"), "name")).containsExactly("in");
    }

    @ParameterizedTest
    @CsvSource({
        "missing, 404, NOT_FOUND",
        "a.csv/below, 404, NOT_FOUND",
        "a.csv, 400, INVALID_REQUEST",
        ".., 400, INVALID_REQUEST",
        "x/../../y, 400, INVALID_REQUEST",
        "/elsewhere, 400, INVALID_REQUEST",
        "a%00b, 400, PATH_NOT_ALLOWED"
    })
    void refusesWhatIsNoFolderOfTheSource(String path, int status, String code) {
        write("a.csv", "x");

        api.call("GET", source + "/browse?path=" + path, null).problem(status, code);
    }

    @Test
    void doesNotFollowALinkOutOfTheAllowedRoots(@TempDir Path outside) throws IOException {
        Files.writeString(outside.resolve("private.csv"), "a,b\n1,2\n");
        Files.createSymbolicLink(lake.resolve("link"), outside);

        assertThat(Api.texts(api.get(source + "/browse").path("items"), "type")).containsExactly("unreadable");
        api.call("GET", source + "/browse?path=link", null).problem(400, "PATH_NOT_ALLOWED");
        api.post(source + "/discover", "{path: 'link/private.csv'}").problem(400, "PATH_NOT_ALLOWED");
        assertThat(api.call("POST", source + "/discover", null).expect(200).path("tables"))
                .isEmpty();
    }
}
