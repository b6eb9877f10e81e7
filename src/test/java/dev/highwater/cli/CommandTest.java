package dev.highwater.cli;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this JVM, against the tests' service. */
public abstract class CommandTest extends ServiceTest {

    protected final Map<String, String> environment = new HashMap<>();

    /** The working folder. */
    @TempDir
    protected Path folder;

    @BeforeEach
    void pointAtService() {
        environment.put("HIGHWATER_URL", "http://127.0.0.1:" + api.port());
        environment.put("HIGHWATER_TOKEN", api.token());
    }

    protected Ran highwater(String... args) {
        return Ran.here(environment, folder, "", args);
    }

    /** Writes a file into the working folder. */
    protected Path file(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
