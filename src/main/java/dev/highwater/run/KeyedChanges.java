package dev.highwater.run;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.KeySieve;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.diff.Merge;
import dev.highwater.store.diff.Rederivation;
import dev.highwater.store.ledger.StandingWarning;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/**
 * The part of an incremental refresh that a table with a key needs: what becomes of the keys that replaced files
 * decided, and of those that are in doubt.
 */
final class KeyedChanges {

    private static final int MAX_LOOKUPS = 20_000;

    private final Run run;
    private final LedgerDiff diff;
    private final List<LedgerEntry> formerVersions;
    private final List<Integer> replaced;
    private final List<LedgerEntry> lost;
    private final boolean hasDoubts;
    private final Set<Integer> awaited;
    private Function<Staging, Difference> comparison;

    /** The diff takes in every hour if anything is replaced or in doubt. */
    KeyedChanges(Run run, LedgerDiff diff, List<LedgerEntry> replaced, List<StandingWarning> standing) {
        List<StandingWarning> doubts = standing.stream()
                .filter(each -> each.code() == Warning.Code.HISTORY_MISSING && each.amount() > 0)
                .toList();
        this.run = run;
        this.diff = diff;
        this.formerVersions = replaced;
        this.replaced = LedgerEntry.ids(replaced);
        this.lost = lostFiles(run, diff);
        this.hasDoubts = !doubts.isEmpty();
        this.awaited = doubts.stream().flatMap(each -> each.files().stream()).collect(toSet());
        this.comparison = staging -> new Merge(run.session(), staging, staging.target()).difference();
    }

    /** The applied files whose changes still count, and which cannot be read again. */
    static List<LedgerEntry> lostFiles(Run run, LedgerDiff diff) {
        boolean keepsMissing = run.input().missingFile() != LakeInput.MissingFile.DELETED;
        Set<Integer> missing = Set.copyOf(LedgerEntry.ids(diff.missing()));
        Set<Integer> applied = Set.copyOf(ids(new InitialFiles(run, diff).toApply().stream()));
        Set<Integer> held = Set.copyOf(LedgerEntry.ids(diff.held()));
        return diff.unrepeatable().stream()
                .filter(entry -> missing.contains(entry.id())
                        ? keepsMissing
                        : held.contains(entry.id()) || (entry.role() == FileRole.FULL && !applied.contains(entry.id())))
                .toList();
    }

    /** Whether keys in doubt can be brought further, even if no file has changed. */
    boolean canSettleDoubts() {
        return hasDoubts && (lost.isEmpty() || diff.unchanged().stream().anyMatch(this::isAwaited));
    }

    /** Reads the table's unchanged files too, as far as they are needed. The changed ones have been staged. */
    void stageOthers(StagedLoad load) {
        Rederivation ahead = rederivation(load.staging());
        List<PlannedFile> withValues = new ChangeLog(run, load).holdingValues(diff.unchanged(), !replaced.isEmpty());
        Supplier<KeySieve> toDerive = SingletonSupplier.of(ahead::keysToDerive);
        if (!hasDoubts && !ahead.hasUndecided(mostKeysDecided(load), toDerive)) {
            if (!withValues.isEmpty()) {
                load.stage(withValues, List.of());
            }
            return;
        }
        if (lost.isEmpty()) {
            KeySieve keys = needsOtherKeys() ? KeySieve.ALL : toDerive.get();
            load.stageOnly(keys, diff.unchanged());
            comparison =
                    staging -> rederivation(staging).fromAllFiles(onlyForUndecided(diff.unchanged().stream()), keys);
            return;
        }
        Set<Integer> holdValues = Set.copyOf(ids(withValues.stream()));
        boolean stillNamed = ahead.stillNamesUndecided();
        // A file that has come back may outrank what a key in doubt was given without it, so all its changes compete.
        List<PlannedFile> toRead = diff.unchanged().stream()
                .filter(file -> stillNamed || isAwaited(file) || holdValues.contains(file.id()))
                .toList();
        load.stage(toRead, List.of());
        List<Integer> others = onlyForUndecided(toRead.stream().filter(file -> !isAwaited(file)));
        comparison = staging -> rederivation(staging).fromRemainingFiles(others, this::warnOfDoubts);
    }

    Difference compare(StagedLoad load, Staging staging) {
        new ChangeLog(run, load).resolveForMerge(staging, replaced, !lost.isEmpty());
        Set<Integer> concerned = new HashSet<>(replaced);
        if (hasDoubts) {
            concerned.addAll(new KeysInDoubt(run.session(), staging.target()).causes());
        }
        Difference difference = comparison.apply(staging);
        run.ledger().markOutlived(concerned);
        return difference;
    }

    /**
     * A file decides no more keys than it has records, unless it truncates, or a version before the applied one still decides
     * some. Empty then, and where looking up all staged keys would take longer than a scan.
     */
    private OptionalLong mostKeysDecided(StagedLoad load) {
        boolean isBounded =
                !run.declared().isChangeLog() && formerVersions.stream().noneMatch(LedgerEntry::partial);
        boolean isQuick = load.tally().staged() <= MAX_LOOKUPS && run.declared().partitionColumn() == null;
        return isBounded && isQuick
                ? OptionalLong.of(formerVersions.stream()
                        .mapToLong(entry -> entry.rowCount() + entry.badRowCount())
                        .sum())
                : OptionalLong.empty();
    }

    /** A history sees all that is read, and in a change log one record can bear on other keys than its own. */
    private boolean needsOtherKeys() {
        return run.declared().isChangeLog() || run.declared().tracking().history();
    }

    private void warnOfDoubts(long keys) {
        if (keys > 0) {
            run.warn(Warning.about(
                    Warning.Code.HISTORY_MISSING,
                    lost.get(0).path(),
                    "it is no longer what was applied, so %d keys that a rewritten file no longer decides are in doubt"
                            .formatted(keys)));
        }
    }

    /** With unchanged values there are no such files: a change that was applied long ago can get a value from a new one. */
    private List<Integer> onlyForUndecided(Stream<PlannedFile> files) {
        return run.declared().hasUnchangedValues() ? List.of() : ids(files);
    }

    private boolean isAwaited(PlannedFile file) {
        return awaited.contains(file.id());
    }

    private Rederivation rederivation(Staging staging) {
        return new Rederivation(run.session(), staging, replaced);
    }

    private static List<Integer> ids(Stream<PlannedFile> files) {
        return files.map(PlannedFile::id).toList();
    }
}
