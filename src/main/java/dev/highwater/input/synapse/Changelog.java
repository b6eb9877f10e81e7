package dev.highwater.input.synapse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.StoredBytes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Synapse Link says of its own progress.
 *
 * @param open the time of the folder that is still being written; null if it does not say
 */
record Changelog(boolean exists, @Nullable Instant open) {

    static final String FOLDER = "Changelog";

    private static final int MAX_BYTES = 100;

    /** To be read before the folders are listed, so that one which has been closed since is not taken half-written. */
    static Changelog read(Storage storage, String root) {
        return fileIn(storage, root)
                .map(file -> new Changelog(true, timeIn(storage, file)))
                .orElse(new Changelog(false, null));
    }

    static Optional<Entry.File> fileIn(Storage storage, String root) {
        return storage.stat(Entry.pathOf(root, FOLDER + "/changelog.info"));
    }

    /** The time from which folders are not ready. While the changelog is being rewritten, that is the newest one's. */
    Instant openFrom(List<TimeFolder> folders) {
        if (open != null) {
            return open;
        }
        return exists && !folders.isEmpty() ? folders.get(folders.size() - 1).time() : Instant.MAX;
    }

    private static @Nullable Instant timeIn(Storage storage, Entry.File file) {
        try (StoredBytes bytes = new StoredBytes(storage, file)) {
            String name = new String(bytes.readNBytes(MAX_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
            return TimeFolder.at(name).map(TimeFolder::time).orElse(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (HighwaterException e) {
            if (e.failure().code() == ErrorCode.FILE_CHANGED) {
                return null;
            }
            throw e;
        }
    }
}
