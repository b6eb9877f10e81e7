package dev.highwater.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

public record FolderLake(Path root) implements TestLake {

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
