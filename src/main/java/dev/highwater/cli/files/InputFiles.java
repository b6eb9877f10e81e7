package dev.highwater.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.cli.shell.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Finds the files that paths stand for, and hands on the name and the text of each, once. */
final class InputFiles {

    private static final int MAX_MEGABYTES = 8;
    private static final int MAX_BYTES = MAX_MEGABYTES << 20;
    private static final String STANDARD_INPUT = "<stdin>";

    private final Shell shell;
    private final Faults faults;
    private final BiConsumer<String, String> reader;
    private final Set<Path> seen = new HashSet<>();

    InputFiles(Shell shell, Faults faults, BiConsumer<String, String> reader) {
        this.shell = shell;
        this.faults = faults;
        this.reader = reader;
    }

    void read(List<String> paths) {
        for (String given : new LinkedHashSet<>(paths)) {
            try {
                if (given.equals("-")) {
                    decode(STANDARD_INPUT, shell.in());
                } else if (given.isEmpty()) {
                    faults.add("\"\"", "is no path. Write . for the working folder");
                } else if (Files.isDirectory(shell.folder().resolve(given))) {
                    readFolder(Path.of(given));
                } else {
                    readFile(Path.of(given));
                }
            } catch (IOException e) {
                faults.add(given, reason(e));
            } catch (InvalidPathException e) {
                faults.add(given, "is no path on this system. If it has letters beyond ASCII, set LC_ALL=C.UTF-8");
            }
        }
    }

    private void readFolder(Path given) throws IOException {
        Path root = shell.folder().resolve(given);
        SortedSet<Path> found = new TreeSet<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(file) && file.getFileName().toString().matches("(?is).*\\.ya?ml")) {
                    found.add(asGiven(file));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                if (!isHidden(file) && !(e instanceof FileSystemLoopException)) {
                    faults.add(asGiven(file), reason(e));
                }
                return FileVisitResult.CONTINUE;
            }

            private boolean isHidden(Path path) {
                return !path.equals(root) && path.getFileName().toString().startsWith(".");
            }

            private Path asGiven(Path path) {
                return given.resolve(root.relativize(path));
            }
        });
        if (found.isEmpty()) {
            faults.add(given, "has no *.yaml or *.yml file");
        }
        found.forEach(this::readFile);
    }

    private void readFile(Path given) {
        Path file = shell.folder().resolve(given);
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe, such as a shell's <(command), has no real path.
            if (seen.add(Files.isRegularFile(file) ? file.toRealPath() : file)) {
                decode(given.toString(), in);
            }
        } catch (IOException e) {
            faults.add(given, reason(e));
        }
    }

    private void decode(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            faults.add(
                    name, "is over the limit of %d MB. Spread its tables over several files".formatted(MAX_MEGABYTES));
            return;
        }
        StringWriter text = new StringWriter();
        try {
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
        } catch (CharacterCodingException e) {
            String lenient = new String(bytes, UTF_8);
            faults.add(
                    Place.after(name, lenient.substring(0, Math.max(0, lenient.indexOf('\uFFFD')))),
                    "is not UTF-8. Save the file as UTF-8");
            return;
        }
        reader.accept(name, text.toString());
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        return "cannot be read: " + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage());
    }
}
