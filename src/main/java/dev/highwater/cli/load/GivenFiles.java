package dev.highwater.cli.load;

import static dev.highwater.cli.shell.CommandFailure.misuse;
import static java.util.stream.Collectors.joining;

import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.shell.Shell;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the files of {@code -f} say about the source that is loaded. */
record GivenFiles(SourceFiles content, Path folder) {

    static GivenFiles of(List<SourceFiles> sources, @Nullable String name, Place place, Shell shell) {
        List<SourceFiles> meant = sources.stream()
                .filter(source -> name == null || source.name().equals(name))
                .toList();
        if (meant.size() != 1) {
            String found = sources.stream().map(SourceFiles::name).collect(joining(", "));
            throw misuse(
                    sources.isEmpty()
                            ? "The files of -f name no source."
                            : name == null
                                    ? "The files of -f have the sources %s. Choose one with --name.".formatted(found)
                                    : "The files of -f are about %s, and --name is %s.".formatted(found, name));
        }
        SourceFiles content = meant.get(0);
        SourceNames.faultOf(content.name()).ifPresent(fault -> {
            throw misuse(content.placeOf("source.name") + ": the source's name " + fault);
        });
        content.source().map(source -> source.path("storage")).ifPresent(storage -> {
            if (!storage.path("type").asString("").equals("folder")
                    || !leadsTo(storage.path("path").asString(""), place.folder(), shell)) {
                throw misuse("%s: the source's storage is not the folder %s. Correct it, or write source: %s alone."
                        .formatted(content.placeOf("source.storage.path"), place.folder(), content.name()));
            }
        });
        return new GivenFiles(content, place.folder());
    }

    String sourceName() {
        return content.name();
    }

    /** With an absolute path, since a service may run in another folder. */
    Optional<ObjectNode> source() {
        return content.source().map(ObjectNode::deepCopy).map(source -> {
            source.withObject("storage").put("path", folder.toString());
            return source;
        });
    }

    List<ObjectNode> tables() {
        return content.tables();
    }

    private static boolean leadsTo(String path, Path folder, Shell shell) {
        try {
            return Place.real(shell.folder().resolve(path)).equals(folder);
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
