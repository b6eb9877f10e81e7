package dev.highwater.testing;

import static java.util.stream.Collectors.joining;

import dev.highwater.storage.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;

/** Writes files as Synapse Link does. Each write has a later modification time than all before it. */
public final class SynapseLake {

    private final Path lake;
    private final String root;
    private long writes;

    public SynapseLake(Path lake, String root) {
        this.lake = lake;
        this.root = root;
    }

    /** An entity of a model.json, with attributes such as {@code Id:guid}. */
    public static String entity(String name, String attributes) {
        return Stream.of(attributes.split(" ", -1))
                .map(attribute -> "{\"name\":\"%s\",\"dataType\":\"%s\",\"maxLength\":-1}"
                        .formatted((Object[]) attribute.split(":", 2)))
                .collect(joining(
                        ",",
                        "{\"$type\":\"LocalEntity\",\"name\":\"%s\",\"attributes\":[".formatted(name),
                        "],\"partitions\":[]}"));
    }

    /** Fills the model.json of a time folder, or of the link itself if the folder is empty. */
    public String model(String folder, String... entities) {
        return write(
                Entry.pathOf(folder, "model.json"),
                "{\"name\":\"cdm\",\"entities\":[" + String.join(",", entities) + "]}");
    }

    /** Begins a time folder, and so ends those before it. */
    public void open(String folder) {
        write(folder + "/model.json", "");
        write("Changelog/changelog.info", folder);
    }

    public String records(String path, String... records) {
        return write(path, Stream.of(records).map(record -> record + "\r\n").collect(joining()));
    }

    /** Takes a path below the root, and gives that in the source. */
    public String write(String path, String content) {
        String inSource = Entry.pathOf(root, path);
        new FolderLake(lake).put(inSource, content);
        try {
            Files.setLastModifiedTime(
                    lake.resolve(inSource),
                    FileTime.from(Instant.parse("2024-01-01T00:00:00Z").plusSeconds(++writes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return inSource;
    }

    public void remove(String path) {
        new FolderLake(lake).remove(Entry.pathOf(root, path));
    }
}
