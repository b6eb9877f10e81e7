package dev.highwater.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.Guard;
import dev.highwater.model.Input;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.store.diff.Difference;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stops a full refresh or a recompute that would lose rows by accident. */
record Guards(Run run, LedgerDiff diff, List<LedgerEntry> lost) {

    /** Asks the lake now what the checks within the commit need to know of it. */
    Guards(Run run, LedgerDiff diff) {
        this(run, diff, lost(run, diff));
    }

    /** Where files expire, any applied change that has left the lake may have decided a key. */
    void checkHours() {
        if (run.input().missingFile() == LakeInput.MissingFile.OUTDATED) {
            stopForHeld(diff.held());
            run.input().setback(diff).ifPresent(this::stopForSetback);
        }
        if (filesExpire()) {
            stopForHeld(diff.held());
            boolean isChangeLog = run.declared().isChangeLog();
            boolean renewed = new InitialFiles(run, diff).areRenewed();
            stopFor(lost().stream()
                    .filter(entry -> isChangeLog ? entry.role() != FileRole.FULL || !renewed : entry.hour() != null)
                    .toList());
        }
    }

    /** Where the rows of missing files are kept, as those of files that wait always are. The function picks those files whose rows would go. */
    void checkKeptRows(UnaryOperator<List<LedgerEntry>> losingRows) {
        if (!diff.held().isEmpty()) {
            stopForHeld(losingRows.apply(diff.held()));
        }
        if (run.input().missingFile() == LakeInput.MissingFile.KEPT
                && !diff.missing().isEmpty()) {
            stopFor(losingRows.apply(lost()));
        }
    }

    /** A file that is neither applied nor read counts as having rows, if it has bytes. */
    void checkNotEmpty(StagedLoad load) {
        if (looksEmpty(load, PlannedFile::bytes)) {
            throw Guard.EMPTY_SOURCE.stop("The table has %d rows, and %s has none"
                    .formatted(run.state().rowCount(), run.input().baseName()));
        }
    }

    /** Whether it takes reading more files to tell if {@link #checkNotEmpty} should stop the refresh. */
    boolean mayBeEmpty(StagedLoad load) {
        return looksEmpty(load, file -> 0);
    }

    private boolean looksEmpty(StagedLoad load, ToLongFunction<PlannedFile> assumedRows) {
        Map<Integer, Long> read = load.files().stream()
                .collect(toMap(file -> file.file().id(), file -> file.tally().rows()));
        boolean anyRow = diff.files().stream()
                .filter(file -> run.declared().isChangeLog() || file.listed().isBase(run.declared()))
                .anyMatch(file -> read.getOrDefault(
                                file.id(),
                                file.isUnchanged()
                                        ? requireNonNull(file.applied()).rowCount()
                                        : assumedRows.applyAsLong(file))
                        > 0);
        return applies(Guard.EMPTY_SOURCE) && !anyRow && run.state().rowCount() > 0;
    }

    static UnaryOperator<List<LedgerEntry>> touchedBy(Difference difference) {
        return entries -> {
            Set<Integer> touched = Set.copyOf(difference.touches(LedgerEntry.ids(entries)));
            return entries.stream()
                    .filter(entry -> touched.contains(entry.id()))
                    .toList();
        };
    }

    /** After an edit of the input, a file is not lost if it is merely no longer asked for, or has moved along. */
    private static List<LedgerEntry> lost(Run run, LedgerDiff diff) {
        if (run.declared().input().equals(run.job().target().spec().input())) {
            return diff.missing();
        }
        record Place(@Nullable Instant hour, FileRole role, String name) {}
        Set<Place> listed = diff.files().stream()
                .map(file -> new Place(
                        file.listed().hour(), file.role(), file.listed().file().name()))
                .collect(toSet());
        return diff.missing().stream()
                .filter(entry -> !listed.contains(new Place(entry.hour(), entry.role(), Entry.nameOf(entry.path()))))
                .filter(entry -> run.job().storage().stat(entry.path()).isEmpty())
                .toList();
    }

    private void stopFor(List<LedgerEntry> lost) {
        if (applies(Guard.HISTORY_MISSING) && !lost.isEmpty()) {
            LedgerEntry latest = Collections.max(lost, Comparator.comparing(LedgerEntry::path));
            throw Guard.HISTORY_MISSING.stop(
                    "Applied files have left the lake (%d, up to %s), and what they gave would be lost%s"
                            .formatted(lost.size(), latest.path(), filesExpire() ? adviceOnCutoff() : ""));
        }
    }

    private void stopForSetback(Warning setback) {
        if (applies(Guard.HISTORY_MISSING)) {
            throw Guard.HISTORY_MISSING.stop(
                    setback.message() + ". Going ahead would take them from the files that are left");
        }
    }

    private void stopForHeld(List<LedgerEntry> held) {
        if (applies(Guard.INCOMPLETE_SOURCE) && !held.isEmpty()) {
            throw Guard.INCOMPLETE_SOURCE.stop(
                    "Applied files are being written anew (%d, such as %s), and what they gave would be lost. Try again once readyMarker and settle let them be read"
                            .formatted(held.size(), held.get(0).path()));
        }
    }

    private String adviceOnCutoff() {
        Input input = run.declared().input();
        return input.hasHours() && input.hasInitialFiles()
                ? ". If %s them, name a later processIncrementalFrom"
                        .formatted(run.declared().isChangeLog() ? "the initial files include" : "FullData includes")
                : "";
    }

    private boolean filesExpire() {
        return run.input().missingFile() == LakeInput.MissingFile.EXPIRED;
    }

    private boolean applies(Guard guard) {
        return !run.job().command().allowed().contains(guard);
    }
}
