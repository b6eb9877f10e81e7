package dev.highwater.platform;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;

/** The private folder for generated secrets and the embedded database. It is made when something first needs it. */
@Component
public final class Home {

    private static final Logger log = LoggerFactory.getLogger(Home.class);

    private static final int SECRET_BYTES = 32;

    private final Path folder;

    public Home(@Value("${highwater.home:.highwater}") String folder) {
        if (folder.isBlank()) {
            throw new StartupException(
                    "HIGHWATER_HOME is set, but empty.", "Name a folder, or unset it to use .highwater.");
        }
        this.folder = Path.of(folder).toAbsolutePath().normalize();
    }

    public Path resolve(String name) {
        return create(folder).resolve(name);
    }

    /** Whether an instance runs on the embedded database. It must not be asked by that instance's own process. */
    public boolean isInUse() {
        return EmbeddedDatabase.isLocked(folder);
    }

    Path privateFolder(String name) {
        return create(resolve(name));
    }

    /** The secret in this file, which is generated if there is none. */
    public String secret(String name) {
        Path file = resolve(name);
        try {
            if (Files.notExists(file)) {
                byte[] secret = KeyGenerators.secureRandom(SECRET_BYTES).generateKey();
                Path draft = draft(HexFormat.of().formatHex(secret) + "\n");
                try {
                    Files.move(draft, file);
                } catch (FileAlreadyExistsException anotherServiceWasFirst) {
                    Files.delete(draft);
                }
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Replaces a file whole, with one that only its owner can read. */
    void write(String name, String content) {
        Path file = resolve(name);
        try {
            Files.move(draft(content), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Temporary files are private from their first moment, and a crash never leaves half of one under its real name. */
    private Path draft(String content) throws IOException {
        Path draft = Files.createTempFile(folder, ".draft", null);
        return Files.writeString(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    }

    /** A folder that already holds something may be shared with others, so its mode is not ours to change. */
    private Path create(Path directory) {
        try (Stream<Path> entries =
                Files.list(Files.isDirectory(directory) ? directory : Files.createDirectories(directory))) {
            PosixFileAttributeView attributes = Files.getFileAttributeView(directory, PosixFileAttributeView.class);
            if (attributes != null && entries.findAny().isEmpty()) {
                restrict(attributes);
            }
            return directory;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private void restrict(PosixFileAttributeView attributes) {
        try {
            attributes.setPermissions(PosixFilePermissions.fromString("rwx------"));
        } catch (IOException e) {
            // A mounted volume often belongs to root. What is put into it is private all the same.
            log.warn("The home folder could not be made private: {}", e.getMessage());
        }
    }

    private StartupException unusable(IOException cause) {
        return new StartupException(
                "The home folder %s cannot be used: %s".formatted(folder, cause),
                "Set HIGHWATER_HOME to a folder that belongs to the user who runs Highwater.",
                cause);
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
