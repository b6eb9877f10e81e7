package dev.highwater.input.snapshots;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.input.LakeFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.PathPattern;
import dev.highwater.model.PathValue;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells which snapshot a file belongs to. A pattern without a date makes all of its files one. */
record SnapshotDates(PathPattern pattern) {

    boolean areBound() {
        return pattern.dateVariable().isPresent();
    }

    Instant of(LakeFile file) {
        return dateIn(file.variables());
    }

    /** Empty for a file that was applied under another input. */
    Optional<Instant> of(LedgerEntry entry) {
        try {
            return pattern.match(entry.path())
                    .filter(values -> entry.role() == FileRole.FULL)
                    .map(this::dateIn);
        } catch (DateTimeException noDate) {
            return Optional.empty();
        }
    }

    NavigableMap<Instant, List<LakeFile>> group(List<LakeFile> files) {
        return files.stream().collect(groupingBy(this::of, TreeMap::new, Collectors.toList()));
    }

    /** The entries of the newest snapshot among these. There are several snapshots only after a recompute. */
    List<LedgerEntry> newest(List<LedgerEntry> entries) {
        NavigableMap<Instant, List<LedgerEntry>> byDate = new TreeMap<>();
        entries.forEach(entry -> of(entry)
                .ifPresent(date ->
                        byDate.computeIfAbsent(date, first -> new ArrayList<>()).add(entry)));
        return byDate.isEmpty() ? List.of() : byDate.lastEntry().getValue();
    }

    private Instant dateIn(List<PathValue> values) {
        return pattern.dateIn(values).orElse(Instant.EPOCH);
    }
}
