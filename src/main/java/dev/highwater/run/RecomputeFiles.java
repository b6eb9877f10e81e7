package dev.highwater.run;

import static java.util.stream.Collectors.toSet;

import dev.highwater.format.RowFilter;
import dev.highwater.input.FileStatistics;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.Condition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Scope;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.KnownRows.Match;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.DryRunView;
import dev.highwater.store.diff.KeysInScope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Chooses and stages the files that a recompute needs, so that its outcome is what reading all of them would give. */
final class RecomputeFiles {

    private final Run run;
    private final LedgerDiff diff;
    private final Scope scope;
    private final TableSpec spec;
    private final List<Condition> conditions;
    private final Optional<FileStatistics> statistics;
    private List<PlannedFile> unread;

    RecomputeFiles(Run run, LedgerDiff diff, Scope scope) {
        this.run = run;
        this.diff = diff;
        this.scope = scope;
        this.spec = run.present().spec();
        this.conditions = scope.conditions(spec);
        this.statistics = run.input().statistics();
        this.unread = diff.files();
    }

    StagedLoad stage(Guards guards) {
        List<PlannedFile> first = take(canHoldRowsInScope());
        // Any file of a snapshot shows its columns, which must be settled before more files turn out to be needed.
        StagedLoad load = new StagedLoad(run, first.isEmpty() && statistics.isPresent() ? diff.files() : first);
        if (!spec.hasKey() && !first.isEmpty()) {
            load.passOverPresentRows(conditions, Match.MOVING);
        }
        stage(load, first);
        if (statistics.isPresent()) {
            if (spec.hasKey() && !unread.isEmpty()) {
                stageAny(load, take(canHoldKeysInScope(load)));
            }
            Iterator<PlannedFile> pending =
                    unread.stream().filter(file -> !file.isUnchanged()).iterator();
            while (pending.hasNext() && guards.mayBeEmpty(load)) {
                stage(load, take(pending.next()::equals));
            }
        }
        return load;
    }

    /** Fails if a row of a file that was left unread has been brought into the scope since. */
    void requireUnreadUntouched(Difference difference) {
        if (!spec.hasKey() || unread.isEmpty()) {
            return;
        }
        List<Integer> files = unread.stream()
                .filter(PlannedFile::isUnchanged)
                .map(PlannedFile::id)
                .toList();
        List<Integer> origins = new ArrayList<>(files);
        origins.addAll(run.ledger().movedInto(files));
        if (!difference.touches(origins).isEmpty()) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    "Another client wrote to %s during the recompute. Nothing was changed; run it again"
                            .formatted(run.present().displayName()));
        }
    }

    /** Rows may have been taken from their applied versions, which must be read again if a rollback brings them back. */
    List<Integer> outdatedAndUnread() {
        return unread.stream()
                .filter(file -> statistics.isPresent() && file.applied() != null && !file.isUnchanged())
                .map(PlannedFile::id)
                .toList();
    }

    /** Without a table format, any file may hold the change that decides a key. */
    private Predicate<PlannedFile> canHoldRowsInScope() {
        if (spec.hasKey() && statistics.isEmpty()) {
            return file -> true;
        }
        RowFilter filter = RowFilter.of(spec, conditions);
        return admitted(conditions)
                .and(file ->
                        !isKnownOutside(file) && filter.admits(file.listed().pathValues()));
    }

    /** The range in the ledger leaves out quarantined rows, which an edit may have made readable. */
    private boolean isKnownOutside(PlannedFile file) {
        LedgerEntry applied = file.applied();
        return applied != null
                && file.isUnchanged()
                && scope.hasRange()
                && !(spec.hasKey() && applied.badRowCount() > 0)
                && (applied.range() == null || !scope.overlaps(applied.range()));
    }

    /**
     * A row in scope whose key is not staged has been deleted, or has left the scope in a file that is yet to be applied.
     * If its own file is still as it was applied, the row was written by hand, and any file may hold its key. A staged key
     * that also has a row from such a file is a duplicate, which shows once that file is read.
     */
    private Predicate<PlannedFile> canHoldKeysInScope(StagedLoad load) {
        List<KeysInScope.Origin> origins = ask(load, KeysInScope::origins);
        Set<Integer> named = origins.stream().map(KeysInScope.Origin::file).collect(toSet());
        Predicate<PlannedFile> isOrigin = file -> file.isUnchanged() && named.contains(file.id());
        List<Integer> losing = origins.stream()
                .filter(KeysInScope.Origin::hasUnstaged)
                .map(KeysInScope.Origin::file)
                .toList();
        boolean byHand = !Set.copyOf(LedgerEntry.ids(diff.unrepeatable())).containsAll(losing);
        Predicate<PlannedFile> isCandidate = file -> byHand || !file.isUnchanged();
        return losing.isEmpty() || unread.stream().noneMatch(isCandidate)
                ? isOrigin
                : isOrigin.or(isCandidate.and(admitted(ask(load, KeysInScope::aroundUnstaged))));
    }

    /** Asks ahead of the commit, of a table that may still lack a column. */
    private <T> T ask(StagedLoad load, Function<KeysInScope, T> question) {
        return run.session()
                .transaction(() -> run.session()
                        .undoing(() -> question.apply(new KeysInScope(
                                run.session(), DryRunView.of(run.session(), load.staging(), true), conditions))));
    }

    private Predicate<PlannedFile> admitted(List<Condition> all) {
        Set<String> ruledOut =
                statistics.map(known -> known.ruledOut(spec, all)).orElse(Set.of());
        return file -> !ruledOut.contains(file.path());
    }

    private List<PlannedFile> take(Predicate<PlannedFile> needed) {
        List<PlannedFile> taken = new ArrayList<>();
        List<PlannedFile> left = new ArrayList<>();
        unread.forEach(file -> (needed.test(file) ? taken : left).add(file));
        unread = left;
        return taken;
    }

    private void stageAny(StagedLoad load, List<PlannedFile> files) {
        if (!files.isEmpty()) {
            stage(load, files);
        }
    }

    /** A change outside the scope can still decide a key whose row is inside it. */
    private void stage(StagedLoad load, List<PlannedFile> files) {
        load.stage(files, spec.hasKey() ? List.of() : conditions);
    }
}
