package dev.highwater.input;

import static java.util.Objects.requireNonNull;

import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lake held against the ledger.
 *
 * @param files every listed file, by rank
 * @param missing the ledger entries whose files were looked for and not found
 * @param held those whose files, or their folders, a writer is still at work on
 */
public record LedgerDiff(
        Listing listing,
        HourWindow window,
        List<PlannedFile> files,
        List<LedgerEntry> missing,
        List<LedgerEntry> held) {

    private record Identity(String path, FileRole role) {}

    /** For a refresh that knows without looking that nothing has changed. */
    public static LedgerDiff none(HourWindow window) {
        return new LedgerDiff(Listing.of(List.of()), window, List.of(), List.of(), List.of());
    }

    public static LedgerDiff of(
            Listing listing, HourWindow window, List<LedgerEntry> ledger, LedgerEntry.UsedIds used) {
        Map<Identity, LedgerEntry> unseen = new LinkedHashMap<>();
        ledger.forEach(entry -> unseen.put(new Identity(entry.path(), entry.role()), entry));
        long newFullFiles = listing.files().stream()
                .filter(file ->
                        file.role() == FileRole.FULL && !unseen.containsKey(new Identity(file.path(), file.role())))
                .count();
        int nextFullId = Math.toIntExact(used.lowest() - newFullFiles);
        int nextId = used.highest() + 1;
        List<PlannedFile> files = new ArrayList<>();
        for (LakeFile file : listing.files()) {
            LedgerEntry applied = unseen.remove(new Identity(file.path(), file.role()));
            int id = applied != null ? applied.id() : file.role() == FileRole.FULL ? nextFullId++ : nextId++;
            files.add(new PlannedFile(file, id, files.size(), applied));
        }
        Map<Boolean, List<LedgerEntry>> byHeld = unseen.values().stream()
                .filter(entry -> entry.hour() == null || window.contains(entry.hour()))
                .collect(Collectors.partitioningBy(listing.waiting().holds()));
        return new LedgerDiff(
                listing, window, files, byHeld.getOrDefault(false, List.of()), byHeld.getOrDefault(true, List.of()));
    }

    /** The same files under the ids of an empty ledger, for a table that is built from nothing. */
    public LedgerDiff renumbered() {
        List<PlannedFile> fresh = of(listing, window, List.of(), LedgerEntry.UsedIds.NONE).files().stream()
                .map(file -> file.withApplied(files.get(file.rank()).applied()))
                .toList();
        return new LedgerDiff(listing, window, fresh, missing, held);
    }

    /** The same, where the files of these paths have the bytes that were applied, whatever their versions. */
    public LedgerDiff withSameBytes(Set<String> paths) {
        List<PlannedFile> planned = files.stream()
                .map(file -> file.applied() != null && paths.contains(file.path())
                        ? file.withApplied(
                                file.applied().inVersion(file.listed().version()))
                        : file)
                .toList();
        return new LedgerDiff(listing, window, planned, missing, held);
    }

    /** The files that an incremental refresh reads: new and rewritten ones, but never FullData. */
    public List<PlannedFile> changed() {
        return files.stream()
                .filter(file -> file.role() != FileRole.FULL && !file.isUnchanged())
                .toList();
    }

    /** The entries of the versions that those files take the place of. */
    public List<LedgerEntry> overwritten() {
        return changed().stream()
                .map(PlannedFile::applied)
                .filter(Objects::nonNull)
                .toList();
    }

    public List<PlannedFile> unchanged() {
        return files.stream().filter(PlannedFile::isUnchanged).toList();
    }

    /** The entries of applied versions that cannot be read again as they were applied: gone, held, rewritten or partial. */
    public List<LedgerEntry> unrepeatable() {
        Stream<LedgerEntry> rewritten =
                files.stream().filter(PlannedFile::isRewritten).map(file -> requireNonNull(file.applied()));
        return Stream.of(missing.stream(), held.stream(), rewritten)
                .flatMap(Function.identity())
                .toList();
    }

    /** The entries of files that had left the lake and are back as they were. */
    public List<LedgerEntry> returned() {
        return unchanged().stream()
                .map(PlannedFile::applied)
                .filter(Objects::nonNull)
                .filter(LedgerEntry::gone)
                .toList();
    }

    /** Names a FullData file that is new, rewritten or gone. */
    public Optional<Warning> changedFullData() {
        return Stream.concat(
                        files.stream()
                                .filter(file -> file.role() == FileRole.FULL && !file.isUnchanged())
                                .map(PlannedFile::path),
                        missing.stream()
                                .filter(entry -> entry.role() == FileRole.FULL)
                                .map(LedgerEntry::path))
                .findFirst()
                .map(path -> Warning.about(
                        Warning.Code.FULL_DATA_CHANGED,
                        path,
                        "FullData is not what was loaded. Only a full refresh reads it again"));
    }

    /** The same, with these files to be read again. */
    public LedgerDiff rereading(Set<Integer> ids) {
        List<PlannedFile> planned = files.stream()
                .map(file -> file.applied() != null && ids.contains(file.id())
                        ? file.withApplied(file.applied().asPartial())
                        : file)
                .toList();
        return new LedgerDiff(listing, window, planned, missing, held);
    }
}
