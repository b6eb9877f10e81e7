package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import tools.jackson.databind.node.ObjectNode;

/** An empty lake of a test's own, and the means to write to it. */
public interface TestLake {

    /** The {@code storage} of a source that reads it. */
    ObjectNode definition();

    void put(String path, byte[] content);

    default void put(String path, String content) {
        put(path, content.getBytes(UTF_8));
    }

    void remove(String path);

    /** Makes an empty folder, in the way of this kind of storage. */
    void makeFolder(String path);
}
