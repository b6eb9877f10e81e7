package dev.highwater.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.StoredJson;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Reads definitions without a service. */
abstract class FilesTest {

    final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    static JsonNode json(String text) {
        return StoredJson.read(text, JsonNode.class);
    }

    static Shell shell(Map<String, String> environment, Path folder, String in) {
        Output nowhere = new Output(new PrintWriter(Writer.nullWriter()));
        return new Shell(environment, folder, new ByteArrayInputStream(in.getBytes(UTF_8)), nowhere, nowhere, false);
    }

    List<SourceFiles> readPaths(String in, String... paths) {
        return DefinitionFiles.read(shell(environment, folder, in), List.of(paths));
    }

    SourceFiles read(String yaml) {
        List<SourceFiles> sources = readPaths(yaml, "-");
        assertThat(sources).hasSize(1);
        return sources.get(0);
    }

    List<String> faultsOfPaths(String in, String... paths) {
        CommandFailure failure = catchThrowableOfType(CommandFailure.class, () -> readPaths(in, paths));
        assertThat(failure).as("The reader refuses").isNotNull();
        assertThat(failure.status()).isEqualTo(ExitStatus.MISUSED);
        return failure.lines();
    }

    List<String> faults(String yaml) {
        return faultsOfPaths(yaml, "-");
    }
}
