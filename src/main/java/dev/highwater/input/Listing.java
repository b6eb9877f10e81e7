package dev.highwater.input;

import static java.util.stream.Collectors.toMap;

import dev.highwater.model.LedgerEntry;
import dev.highwater.model.SkippedFile;
import dev.highwater.model.Warning;
import dev.highwater.storage.Storage;
import dev.highwater.store.diff.ChangeOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's files as the lake holds them.
 *
 * @param files in the order of {@link ChangeOrder#FILES}
 * @param ignored a warning for what will never be read
 * @param filesAhead how many lie in the open hour or a later one, where those are not read yet
 * @param leftOutUntil the end of the last hour with files before the cutoff
 * @param unfinished a file under a {@code _temporary} folder, which shows that a writer is still at work
 */
public record Listing(
        List<LakeFile> files,
        List<Warning> ignored,
        int filesBeforeCutoff,
        int filesAhead,
        @Nullable Instant leftOutUntil,
        @Nullable String unfinished,
        Waiting waiting) {

    public Listing {
        files = files.stream().sorted(ChangeOrder.FILES).toList();
    }

    public static Listing of(List<LakeFile> files) {
        return new Listing(files, List.of(), 0, 0, null, null, Waiting.NONE);
    }

    public int filesWaiting() {
        return filesAhead + waiting.files().size();
    }

    public Listing with(List<LakeFile> ready, Waiting others) {
        return new Listing(ready, ignored, filesBeforeCutoff, filesAhead, leftOutUntil, unfinished, others);
    }

    /** A version that has been applied was ready then, and does not wait again with its folder. */
    public Listing admitting(List<LedgerEntry> applied) {
        Map<String, String> versions = new HashMap<>();
        applied.forEach(entry -> versions.put(entry.path(), entry.version()));
        List<LakeFile> ready = new ArrayList<>(files);
        List<LakeFile> others = new ArrayList<>();
        for (LakeFile file : waiting.files()) {
            (file.version().equals(versions.get(file.path())) ? ready : others).add(file);
        }
        return with(ready, new Waiting(others, waiting.awaited()));
    }

    /** The listing as if these versions of files did not exist, with a warning for each. */
    public Listing without(List<SkippedFile> skipped, Storage storage) {
        Map<String, String> versions = skipped.stream().collect(toMap(SkippedFile::relativePath, SkippedFile::version));
        Map<Boolean, List<LakeFile>> bySkipped = files.stream()
                .collect(Collectors.partitioningBy(file -> versions.containsKey(file.path())
                        && file.storedVersion(storage).equals(versions.get(file.path()))));
        Stream<Warning> warnings =
                bySkipped.getOrDefault(true, List.of()).stream().map(file -> SkippedFile.warningAbout(file.path()));
        return new Listing(
                bySkipped.getOrDefault(false, List.of()),
                Stream.concat(warnings, ignored.stream()).toList(),
                filesBeforeCutoff,
                filesAhead,
                leftOutUntil,
                unfinished,
                waiting);
    }
}
