package dev.highwater.run;

import dev.highwater.input.PlannedFile;
import dev.highwater.model.Condition;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Truncates;
import dev.highwater.store.diff.UnchangedValues;
import dev.highwater.store.diff.ValueOrigins;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a change log needs before its staged changes are compared: truncates become deletes, and unchanged values are
 * filled in. For any other table it does nothing.
 */
record ChangeLog(Run run, StagedLoad load) {

    /** Enters the files' truncates into the ledger, which holds the files. */
    void record() {
        if (spec().isChangeLog() && !load.files().isEmpty()) {
            List<Truncates.InFile> found = load.files().stream()
                    .flatMap(read -> Stream.ofNullable(read.tally().truncate())
                            .map(truncate -> new Truncates.InFile(read.file().id(), truncate)))
                    .toList();
            new Truncates(run.session(), load.staging()).record(stagedFiles(), found);
        }
    }

    void unstageTruncates() {
        if (spec().datesChanges() && load.tally().truncate() != null) {
            new Truncates(run.session(), load.staging()).unstage();
        }
    }

    /** Where the staged changes are all that counts, and nothing is to be stored of them yet. */
    void resolveAlone() {
        resolveAlone(new Truncates(run.session(), load.staging()));
    }

    /** The same for a verify, which has staged only what has been applied whole. */
    void resolveAsApplied() {
        resolveAlone(new Truncates(run.session(), load.staging(), true));
    }

    private void resolveAlone(Truncates truncates) {
        if (spec().isChangeLog()) {
            truncates.applyToStaged();
        }
        if (spec().hasUnchangedValues()) {
            values(load.staging()).fillFromStaged();
        }
    }

    /** Where every row is derived again, perhaps after an edit that has taken {@code unchanged} away. */
    void resolveAll() {
        resolveAlone();
        new ValueOrigins(run.session(), load.target()).clear();
        if (spec().hasUnchangedValues()) {
            values(load.staging()).storeAll();
        }
    }

    /** For a recompute, after {@link #resolveAlone} and once each key is staged once. */
    void storeWithin(Staging comparable, List<Condition> scope) {
        if (spec().hasUnchangedValues()) {
            values(comparable).storeWithin(scope);
        }
    }

    /** Where the staged changes meet the rows that a first load has copied, which are all of initial files. */
    void resolveAfterCopy(Target copied) {
        new ValueOrigins(run.session(), load.target()).clear();
        if (spec().isChangeLog()) {
            new Truncates(run.session(), load.staging()).applyTo(copied, stagedFiles());
        }
    }

    /**
     * Where they are merged into the table.
     *
     * @param replaced the staged files of which another version had been applied
     */
    void resolveForMerge(Staging comparable, List<Integer> replaced, boolean anyFileLost) {
        if (!spec().isChangeLog()) {
            return;
        }
        boolean truncates = new Truncates(run.session(), comparable).applyTo(comparable.target(), stagedFiles());
        if (spec().hasUnchangedValues()) {
            values(comparable)
                    .fillFromTable(new UnchangedValues.Merging(
                            stagedFiles(), anyFileLost ? replaced : List.of(), truncates || !replaced.isEmpty()));
        }
    }

    /**
     * Those of the applied files that may hold a value which the table does not. After a rewrite that can be any; otherwise
     * only one whose row the filter has kept out. The changed files have been staged.
     */
    List<PlannedFile> holdingValues(List<PlannedFile> applied, boolean anyReplaced) {
        if (!spec().hasUnchangedValues()) {
            return List.of();
        }
        ValueOrigins origins = new ValueOrigins(run.session(), load.target());
        if (anyReplaced && (origins.exist() || values(load.staging()).areStaged())) {
            return applied;
        }
        Set<Integer> files =
                spec().filter().isEmpty() ? Set.of() : Set.copyOf(origins.filesOfFilteredRows(load.staging()));
        return applied.stream().filter(file -> files.contains(file.id())).toList();
    }

    /** Stands for as long as any value is unknown. The rows have been written. */
    Optional<Warning> unknownValues() {
        if (!spec().hasUnchangedValues()) {
            return Optional.empty();
        }
        return Optional.of(new ValueOrigins(run.session(), load.target()).unknown())
                .filter(unknown -> unknown.count() > 0)
                .map(unknown -> Warning.of(
                        Warning.Code.VALUES_UNKNOWN,
                        "Changes leave values in %s unchanged that no earlier change to their key gives, so those are null (%d in all). Have the producer write their rows whole"
                                .formatted(String.join(", ", unknown.columns()), unknown.count())));
    }

    private List<Integer> stagedFiles() {
        return load.files().stream().map(read -> read.file().id()).toList();
    }

    private UnchangedValues values(Staging staging) {
        return new UnchangedValues(run.session(), staging);
    }

    private TableSpec spec() {
        return load.target().spec();
    }
}
