package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.node.ObjectNode;

public record FolderLake(Path root) implements TestLake {

    private static final AtomicInteger WRITES = new AtomicInteger();

    /** Writes a file with a modification time that no earlier version had. */
    public Path write(String path, byte[] content) {
        put(path, content);
        try {
            return Files.setLastModifiedTime(root.resolve(path), FileTime.fromMillis(1000L * WRITES.incrementAndGet()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path write(String path, String... lines) {
        return write(path, (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }

    /** Removes a file or a folder, if it is there. */
    public void clear(String path) {
        FileSystemUtils.deleteRecursively(root.resolve(path).toFile());
    }

    @Override
    public ObjectNode definition() {
        return ((ObjectNode) Api.json("{type: 'folder'}")).put("path", root.toString());
    }

    @Override
    public void put(String path, byte[] content) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void remove(String path) {
        assertThat(root.resolve(path).toFile().delete()).isTrue();
    }

    @Override
    public void makeFolder(String path) {
        assertThat(root.resolve(path).toFile().mkdirs()).isTrue();
    }
}
