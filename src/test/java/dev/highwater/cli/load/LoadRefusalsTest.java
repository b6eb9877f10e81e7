package dev.highwater.cli.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is settled before anything is started. */
class LoadRefusalsTest {

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            absent                       | There is no folder
            empty                        | has no files to load
            s3://bucket/path             | reads a folder of this machine
            lake --name Public           | --name must be
            lake --name public           | --name is the name of a schema
            lake --full-refresh          | goes with -f
            lake --export shop.yaml      | shop.yaml exists
            lake -f broken.yaml          | broken.yaml:2
            lake -f shop.yaml --name crm | are about shop, and --name is crm
            lake -f elsewhere.yaml       | elsewhere.yaml:3: the source's storage is not the folder
            """)
    void aWrongCommandStartsNothing(String arguments, String message) throws IOException {
        write("empty/.highwater/admin-token", "x");
        write("empty/below/_SUCCESS", "");
        write("lake/a.csv", "a,b\n1,2\n");
        write("shop.yaml", "source: shop\n");
        write("broken.yaml", "source: shop\ntables: 5\n");
        write("elsewhere.yaml", "source:\n  name: shop\n  storage: {type: folder, path: empty}\n");

        Ran ran = Ran.here(environment, folder, "", ("load " + arguments).split(" "))
                .expect(2);

        assertThat(ran.err()).contains(message).hasLineCount(1);
        assertThat(folder.resolve(".highwater")).doesNotExist();
    }

    @Test
    void aHomeFolderThatWouldBeReadAsDataIsRefused() throws IOException {
        write("a.csv", "a,b\n1,2\n");
        environment.put("HIGHWATER_HOME", "home");

        assertThat(Ran.here(environment, folder, "", "load", ".").expect(2).err())
                .contains("Set HIGHWATER_HOME");
    }

    @ParameterizedTest
    @CsvSource({
        "My Exports, my_exports",
        "2024, data_2024",
        "public, data_public",
        "highwater, data_highwater",
        "pg_dump, data_pg_dump",
        "Données-2, donnees_2",
        "данные, data",
        "/, data"
    })
    void aSourceIsNamedAfterItsFolder(String path, String name) {
        assertThat(SourceNames.after(Path.of(path))).isEqualTo(name);
    }

    @Test
    void aFolderThatSeveralSourcesReadNeedsAName() {
        List<KnownSource> known = List.of(new KnownSource("one", folder), new KnownSource("two", folder));

        assertThatThrownBy(() -> SourceNames.choose(folder, null, known)).hasMessageContainingAll("one, two", "--name");
        assertThat(SourceNames.choose(folder, "two", known)).isEqualTo("two");
    }

    @Test
    void aLongLineIsBrokenBetweenWordsUnderItsOwnStart() {
        String word = "w".repeat(45);

        assertThat(Report.wrapped("  - %1$s %1$s %1$s %2$s".formatted(word, word.repeat(3))))
                .containsExactly("  - " + word + " " + word, "    " + word, "    " + word.repeat(3));
    }

    private void write(String path, String content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), content);
    }
}
