package dev.highwater.input.snapshots;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.Listing;
import dev.highwater.input.PlannedFile;
import dev.highwater.input.pattern.PatternLister;
import dev.highwater.input.pattern.Selector;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.StateTime;
import dev.highwater.model.Warning;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Supplier;

/** Exports of the whole table. Like FullData, their rows keep the origin that they have when they only move. */
public record SnapshotsInput(Storage storage, Input.Snapshots input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        return PatternLister.list(storage, input, List.of(Selector.undated(input.pattern(), FileRole.FULL)), window);
    }

    @Override
    public Listing inForce(Listing listing, Supplier<List<LedgerEntry>> applied) {
        return new SnapshotChoice(dates(), listing).after(applied.get());
    }

    @Override
    public Optional<Warning> setback(LedgerDiff diff) {
        List<LedgerEntry> gone = dates().newest(diff.missing());
        if (gone.isEmpty()) {
            return Optional.empty();
        }
        Instant date = dates().of(gone.get(0)).orElseThrow();
        int order = diff.files().isEmpty()
                ? -1
                : dates().of(diff.files().get(0).listed()).compareTo(date);
        if (order > 0 || (order == 0 && !isEroding(diff, gone))) {
            return Optional.empty();
        }
        return Optional.of(Warning.about(
                Warning.Code.SNAPSHOT_MISSING,
                gone.get(0).path(),
                "it belongs to the snapshot that the table holds, and is gone or skipped (%d such files in all). No newer snapshot is ready, so the rows stay"
                        .formatted(gone.size())));
    }

    /** Without a file, as when a recompute needs none, the last state is corrected. */
    @Override
    public Optional<StateTime> timeOf(List<LakeFile> read) {
        return dates().areBound()
                ? Optional.of(new StateTime(read.isEmpty() ? Instant.MIN : dates().of(read.get(0)), true))
                : Optional.empty();
    }

    @Override
    public NavigableMap<Instant, List<LakeFile>> states(HourWindow window) {
        Listing listing = list(window);
        NavigableMap<Instant, List<LakeFile>> whole = dates().group(listing.files());
        whole.keySet().removeAll(dates().group(listing.waiting().files()).keySet());
        return whole;
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.OUTDATED;
    }

    @Override
    public String baseName() {
        return "the newest snapshot";
    }

    /**
     * A dated snapshot expires file by file, so one that has lost files and gained nothing is not a smaller table. Files
     * whose loss a recompute has begun to apply are left to go, unless that recompute was told to overrule this.
     */
    private boolean isEroding(LedgerDiff diff, List<LedgerEntry> gone) {
        return dates().areBound()
                && diff.files().stream().allMatch(PlannedFile::isUnchanged)
                && gone.stream().anyMatch(entry -> entry.gone() || !entry.partial());
    }

    private SnapshotDates dates() {
        return new SnapshotDates(input.pattern());
    }
}
