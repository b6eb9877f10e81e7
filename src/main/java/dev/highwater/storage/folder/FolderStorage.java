package dev.highwater.storage.folder;

import static java.util.Objects.requireNonNull;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of this machine. Symbolic links are followed for as long as they stay within the allowed roots. */
public record FolderStorage(Path root, AllowedRoots allowed) implements Storage {

    @Override
    public Optional<List<Entry>> list(String folder) {
        return list(folder, path -> false);
    }

    @Override
    public Optional<List<Entry>> list(String folder, Predicate<String> useless) {
        Path directory = permitted(folder);
        try {
            if (!attributes(directory).map(BasicFileAttributes::isDirectory).orElse(false)) {
                return Optional.empty();
            }
            List<Entry> entries = new ArrayList<>();
            try (DirectoryStream<Path> children = Files.newDirectoryStream(directory)) {
                for (Path child : children) {
                    String path = (folder.isEmpty() ? "" : folder + "/") + child.getFileName();
                    if (!useless.test(path)) {
                        describe(path, child, directory).ifPresent(entries::add);
                    }
                }
            }
            entries.sort(Comparator.comparing(Entry::path));
            return Optional.of(entries);
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (DirectoryIteratorException e) {
            throw failure(folder, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    @Override
    public Optional<Entry.File> stat(String path) {
        try {
            return attributes(permitted(path))
                    .filter(BasicFileAttributes::isRegularFile)
                    .map(attributes -> file(path, attributes));
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    @Override
    public SeekableByteChannel open(Entry.File file) {
        try {
            return FileChannel.open(permitted(file.path()));
        } catch (NoSuchFileException e) {
            throw ErrorCode.FILE_CHANGED.inFile(file.path(), "it was removed after it was listed", e);
        } catch (IOException e) {
            throw failure(file.path(), e);
        }
    }

    private Optional<Entry> describe(String path, Path child, Path directory) throws IOException {
        if (!child.equals(nameable(path))) {
            return Optional.of(new Entry.Unreadable(
                    path, "its name is not in the service's character set; use UTF-8 names and a UTF-8 locale"));
        }
        Optional<BasicFileAttributes> found = attributes(child, LinkOption.NOFOLLOW_LINKS);
        if (found.isPresent() && found.get().isSymbolicLink()) {
            if (!allowed.permit(child)) {
                return Optional.of(
                        new Entry.Unreadable(path, "it is a link that is broken or leaves the allowed roots"));
            }
            if (leadsBack(child, directory)) {
                return Optional.of(new Entry.Unreadable(path, "it is a link to a folder that contains it"));
            }
            found = attributes(child);
        }
        return found.map(attributes -> {
            if (attributes.isDirectory()) {
                return new Entry.Folder(path);
            }
            return attributes.isRegularFile()
                    ? file(path, attributes)
                    : new Entry.Unreadable(path, "it is not a regular file");
        });
    }

    private static boolean leadsBack(Path link, Path directory) throws IOException {
        Path target = link.toRealPath();
        for (Path ancestor = directory; ancestor != null; ancestor = ancestor.getParent()) {
            if (ancestor.toRealPath().startsWith(target)) {
                return true;
            }
        }
        return false;
    }

    private static Entry.File file(String path, BasicFileAttributes attributes) {
        Instant modified = attributes.lastModifiedTime().toInstant();
        return new Entry.File(path, attributes.size(), modified, attributes.size() + "@" + modified);
    }

    private static Optional<BasicFileAttributes> attributes(Path path, LinkOption... options) throws IOException {
        try {
            return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, options));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException e) {
            if (Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                    .anyMatch(Files::isRegularFile)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private @Nullable Path nameable(String path) {
        try {
            return root.resolve(path);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private Path permitted(String path) {
        Path resolved = nameable(path);
        if (resolved == null || !resolved.normalize().startsWith(root.normalize()) || !allowed.permit(resolved)) {
            throw new HighwaterException(
                    ErrorCode.PATH_NOT_ALLOWED,
                    "'%s' lies outside the source's folder or HIGHWATER_ALLOWED_ROOTS, or behind a broken link"
                            .formatted(path));
        }
        return resolved;
    }

    private static HighwaterException failure(String path, IOException e) {
        String cause = e instanceof AccessDeniedException
                ? "the service has no permission to read it"
                : "it cannot be read: " + e;
        return (e instanceof AccessDeniedException ? ErrorCode.ACCESS_DENIED : ErrorCode.STORAGE_ERROR)
                .inFile(path, cause, e);
    }
}
