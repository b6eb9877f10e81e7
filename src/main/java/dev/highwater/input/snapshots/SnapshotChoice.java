package dev.highwater.input.snapshots;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.Waiting;
import dev.highwater.model.LedgerEntry;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the snapshot that a table is to equal: the newest that is whole, unless the applied one is being written anew. */
final class SnapshotChoice {

    private final SnapshotDates dates;
    private final Listing listing;
    private final NavigableMap<Instant, List<LakeFile>> ready;
    private final NavigableMap<Instant, List<LakeFile>> waiting;

    SnapshotChoice(SnapshotDates dates, Listing listing) {
        this.dates = dates;
        this.listing = listing;
        this.ready = dates.group(listing.files());
        this.waiting = dates.group(listing.waiting().files());
    }

    Listing after(List<LedgerEntry> ledger) {
        Optional<Instant> whole = ready.descendingKeySet().stream()
                .filter(date -> !waiting.containsKey(date))
                .findFirst();
        List<LedgerEntry> applied = dates.newest(ledger);
        Optional<Instant> unfinished = applied.stream()
                .findFirst()
                .flatMap(dates::of)
                .filter(date -> whole.filter(date::isBefore).isEmpty() && isWrittenAnew(date, applied));
        if (unfinished.isPresent()) {
            return staying(unfinished.get(), applied);
        }
        return listing.with(
                whole.map(ready::get).orElse(List.of()),
                new Waiting(
                        filesFrom(whole.map(date -> date.plusNanos(1)).orElse(Instant.MIN)), Waiting.NONE.awaited()));
    }

    /** Of a dated snapshot without any file, nobody can say that it will come back. */
    private boolean isWrittenAnew(Instant date, List<LedgerEntry> applied) {
        if (waiting.containsKey(date)) {
            return true;
        }
        Set<String> present =
                ready.getOrDefault(date, List.of()).stream().map(LakeFile::path).collect(toSet());
        return !(present.isEmpty() && dates.areBound())
                && applied.stream()
                        .map(LedgerEntry::path)
                        .anyMatch(path -> !present.contains(path)
                                && listing.waiting().awaited().test(path));
    }

    /** Only those files count that are still as they were applied, and none is gone. */
    private Listing staying(Instant date, List<LedgerEntry> applied) {
        return listing.with(List.of(), new Waiting(filesFrom(date), path -> true))
                .admitting(applied);
    }

    private List<LakeFile> filesFrom(Instant date) {
        return Stream.of(ready, waiting)
                .flatMap(snapshots -> snapshots.tailMap(date).values().stream())
                .flatMap(List::stream)
                .toList();
    }
}
