package dev.highwater.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** The folders of this machine that sources may read. Links and {@code ..} are resolved before any comparison. */
public record AllowedRoots(List<Path> roots) {

    /** Whether the path lies in one of the roots, or will once it exists. */
    public boolean permit(Path path) {
        try {
            Path real = resolve(path);
            for (Path root : roots) {
                if (real.startsWith(resolve(root))) {
                    return true;
                }
            }
            return false;
        } catch (IOException unresolvable) {
            return false;
        }
    }

    private static Path resolve(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (parent == null || Files.exists(absolute, LinkOption.NOFOLLOW_LINKS)) {
            return absolute.toRealPath();
        }
        Path above = resolve(parent);
        Path next = above.resolve(absolute.getFileName()).normalize();
        return Files.exists(next, LinkOption.NOFOLLOW_LINKS) ? next.toRealPath() : next;
    }
}
