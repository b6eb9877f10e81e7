package dev.highwater.cli.load;

import static dev.highwater.cli.shell.CommandFailure.misuse;
import static java.util.Objects.requireNonNull;

import dev.highwater.cli.shell.Shell;
import dev.highwater.storage.Entry;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What is to be loaded.
 *
 * @param folder the source's, without links or {@code ..}, so that every spelling gives the same
 * @param file the name of the one file in it that was asked for, or empty
 */
record Place(Path folder, String file) {

    static Place of(Shell shell, String argument) {
        if (argument.isBlank()) {
            throw misuse("Name the folder to load, as in: highwater load ./exports");
        }
        if (argument.matches("[A-Za-z][A-Za-z0-9]+://.*")) {
            throw misuse("load reads a folder of this machine. For Azure or S3, start the service and add a source"
                    + " in its console, or see highwater apply --help");
        }
        try {
            Path real = shell.folder().resolve(argument).toRealPath();
            if (Files.isRegularFile(real)) {
                return new Place(
                        requireNonNull(real.getParent()), real.getFileName().toString());
            }
            if (!Files.isDirectory(real)) {
                throw misuse("%s is neither a folder nor a file.".formatted(argument));
            }
            if (!hasFiles(real)) {
                throw misuse("%s has no files to load. Names that start with . or _ do not count.".formatted(real));
            }
            return new Place(real, "");
        } catch (NoSuchFileException e) {
            throw misuse("There is no folder %s."
                    .formatted(shell.folder().resolve(argument).normalize()));
        } catch (InvalidPathException e) {
            throw misuse("%s is not a path. If it has letters beyond ASCII, set LC_ALL=C.UTF-8.".formatted(argument));
        } catch (IOException e) {
            throw misuse("%s cannot be read: %s".formatted(argument, e));
        }
    }

    Path path() {
        return folder.resolve(file);
    }

    /** Whether a search of the folder would come upon this path, which need not exist. */
    boolean shows(Path path) {
        Path real = real(path);
        if (!real.startsWith(folder)) {
            return false;
        }
        for (Path name : folder.relativize(real)) {
            if (isHidden(name)) {
                return false;
            }
        }
        return true;
    }

    /** Resolves the links in as much of an absolute path as exists. */
    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }

    /** A link counts as a file, and so does whatever cannot be opened: discovery says what is wrong with those. */
    private static boolean hasFiles(Path folder) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path below, BasicFileAttributes attributes) {
                return !below.equals(folder) && isHidden(below.getFileName())
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                return meet(file);
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (file.equals(folder)) {
                    throw failure;
                }
                return meet(file);
            }

            private FileVisitResult meet(Path file) {
                found.set(!isHidden(file.getFileName()));
                return found.get() ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }
        });
        return found.get();
    }

    private static boolean isHidden(Path name) {
        return new Entry.Folder(name.toString()).isHidden();
    }
}
