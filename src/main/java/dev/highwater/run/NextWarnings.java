package dev.highwater.run;

import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.model.ColumnType;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.ledger.StandingWarning;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out which warnings stand after a commit, from those that stood before it. The rows have been written. */
final class NextWarnings {

    private final Run run;
    private final LedgerDiff diff;
    private final long rowCount;
    private final StagedLoad load;
    private final TableChange change;
    private final List<Warning> concluded;
    private final List<StandingWarning> stored;

    NextWarnings(Run run, Conclusion conclusion, StagedLoad load, TableChange change) {
        this.run = run;
        this.diff = conclusion.diff();
        this.rowCount = conclusion.state().rowCount();
        this.load = load;
        this.change = change;
        this.concluded = conclusion.warnings();
        this.stored = run.standingWarnings().all();
    }

    void save() {
        List<StandingWarning> next = Stream.of(
                        earlier(Warning.Code.VERIFY_FAILED),
                        earlier(Warning.Code.REFRESH_FAILED).stream()
                                .filter(this::stillFails)
                                .toList(),
                        massDelete(),
                        changedFullData(),
                        setback(),
                        replacedFiles(),
                        keysInDoubt(),
                        futureTimestamps(),
                        duplicateKeys(),
                        ambiguousBinaries(),
                        unknownValues(),
                        ignoredFiles())
                .flatMap(List::stream)
                .toList();
        if (!next.equals(stored)) {
            run.standingWarnings().replaceAll(next);
        }
    }

    /** An erasure has not looked at the lake, so only what is said of keys can end with it. */
    void saveAfterErasure() {
        Set<Warning.Code> ofKeys = EnumSet.of(
                Warning.Code.FILES_REPLACED,
                Warning.Code.HISTORY_MISSING,
                Warning.Code.FUTURE_TIMESTAMP,
                Warning.Code.VALUES_UNKNOWN);
        run.standingWarnings()
                .replaceAll(Stream.of(
                                stored.stream()
                                        .filter(each -> !ofKeys.contains(each.code()))
                                        .toList(),
                                replacedFiles(),
                                keysInDoubt(),
                                futureTimestamps(),
                                unknownValues())
                        .flatMap(List::stream)
                        .toList());
    }

    private List<StandingWarning> unknownValues() {
        return new ChangeLog(run, load)
                .unknownValues().map(StandingWarning::new).stream().toList();
    }

    /** Only a recompute can succeed without getting past what stopped an earlier refresh. */
    private boolean stillFails(StandingWarning failure) {
        String path = failure.warning().relativePath();
        if (!isRecompute() || path == null) {
            return isRecompute();
        }
        return diff.files().stream().anyMatch(file -> file.path().equals(path))
                && load.files().stream().noneMatch(file -> file.file().path().equals(path));
    }

    /** Deriving every row again does not bring back what the lake still lacks. */
    private List<StandingWarning> massDelete() {
        List<StandingWarning> earlier = stored(Warning.Code.MASS_DELETE);
        if (!raised(Warning.Code.MASS_DELETE).isEmpty()) {
            long before = earlier.stream()
                    .mapToLong(StandingWarning::amount)
                    .reduce(run.state().rowCount(), Math::max);
            return List.of(
                    new StandingWarning(raised(Warning.Code.MASS_DELETE).get(0).warning(), before, List.of(), null));
        }
        return earlier.stream()
                .filter(loss -> !DeleteLimit.hasRecovered(rowCount, loss.amount()))
                .toList();
    }

    private List<StandingWarning> changedFullData() {
        return change.coversTable() || run.input().missingFile() == LakeInput.MissingFile.OUTDATED
                ? List.of()
                : new InitialFiles(run, diff)
                        .changed().map(StandingWarning::new).stream().toList();
    }

    private List<StandingWarning> setback() {
        return change.coversTable()
                ? List.of()
                : run.input().setback(diff).map(StandingWarning::new).stream().toList();
    }

    private List<StandingWarning> replacedFiles() {
        return change.coversTable()
                ? List.of()
                : new ReplacedFiles(run, diff)
                        .standing(
                                earlier(Warning.Code.FILES_REPLACED),
                                load.target(),
                                change.difference().isPresent());
    }

    private List<StandingWarning> keysInDoubt() {
        KeysInDoubt doubts = new KeysInDoubt(run.session(), load.target());
        List<StandingWarning> earlier = earlier(Warning.Code.HISTORY_MISSING);
        if (change.coversTable()) {
            doubts.clear();
            return List.of();
        }
        long keys = earlier.isEmpty() && raised(Warning.Code.HISTORY_MISSING).isEmpty() ? 0 : doubts.count();
        if (keys == 0) {
            return unknownKeysInDoubt();
        }
        // A recompute gives the keys outside its scope nothing from the files that have come back.
        List<Integer> awaited = isRecompute() || isErasure()
                ? earlier.get(0).files()
                : LedgerEntry.ids(KeyedChanges.lostFiles(run, diff)).stream()
                        .sorted()
                        .toList();
        Warning warning = Warning.about(
                Warning.Code.HISTORY_MISSING,
                run.ledger().pathsOf(awaited).get(0),
                "it is no longer what was applied (%d such files in all), so %d keys that a rewritten file took back are in doubt. Put the files back. Or let the remaining files decide: recompute those keys, and allow HISTORY_MISSING"
                        .formatted(awaited.size(), keys));
        return List.of(new StandingWarning(warning, keys, awaited, null));
    }

    /** Format 1 noted only the file that had taken keys back. They stay unknown until it is read again. */
    private List<StandingWarning> unknownKeysInDoubt() {
        return run.ledger().outlived().stream()
                .limit(1)
                .map(
                        file -> new StandingWarning(
                                Warning.about(
                                        Warning.Code.HISTORY_MISSING,
                                        file.path(),
                                        "it was rewritten while other files were missing, so keys that its former version decided may be wrong. Refresh the table while this file is in the lake, or export the data anew and run a full refresh")))
                .toList();
    }

    /** Such a change gives way only to a later one, or when its file is taken back. The table is read only then. */
    private List<StandingWarning> futureTimestamps() {
        FutureTimestamps future = new FutureTimestamps(run, load);
        List<StandingWarning> earlier = earlier(Warning.Code.FUTURE_TIMESTAMP);
        boolean takesBack = isRecompute()
                || isErasure()
                || load.files().stream().anyMatch(file -> file.file().applied() != null)
                || (run.input().missingFile() == LakeInput.MissingFile.DELETED
                        && !diff.missing().isEmpty());
        return future.inFiles().isPresent() || (takesBack && !earlier.isEmpty())
                ? future.inTable().stream().toList()
                : earlier;
    }

    private List<StandingWarning> duplicateKeys() {
        List<StandingWarning> raised = raised(Warning.Code.DUPLICATE_KEYS);
        return raised.isEmpty() ? earlier(Warning.Code.DUPLICATE_KEYS) : raised;
    }

    /** It stands until every binary column says how it is spelled. */
    private List<StandingWarning> ambiguousBinaries() {
        List<StandingWarning> raised = only(Warning.Code.AMBIGUOUS_BINARY, concluded);
        boolean isOpen = load.target().spec().readColumns().stream()
                .anyMatch(column -> column.type() == ColumnType.BINARY && column.binaryEncoding() == null);
        return raised.isEmpty() && isOpen ? earlier(Warning.Code.AMBIGUOUS_BINARY) : raised;
    }

    /** A listing of recent hours alone cannot tell that a file in another has gone. */
    private List<StandingWarning> ignoredFiles() {
        List<StandingWarning> listed =
                only(Warning.Code.FILE_IGNORED, diff.listing().ignored());
        if (change.coversTable()
                || Objects.equals(diff.window().from(), run.state().cutoff())) {
            return listed;
        }
        Set<Optional<String>> paths = new HashSet<>();
        return Stream.concat(earlier(Warning.Code.FILE_IGNORED).stream(), listed.stream())
                .filter(each -> paths.add(Optional.ofNullable(each.warning().relativePath())))
                .toList();
    }

    /** Once every row has been derived again, nothing that was said of the old ones holds. */
    private List<StandingWarning> earlier(Warning.Code code) {
        return change.coversTable() ? List.of() : stored(code);
    }

    private List<StandingWarning> stored(Warning.Code code) {
        return stored.stream().filter(each -> each.code() == code).toList();
    }

    private List<StandingWarning> raised(Warning.Code code) {
        return only(code, run.warnings());
    }

    private boolean isErasure() {
        return change.erasedKeys().isPresent();
    }

    private boolean isRecompute() {
        return change.scope().isPresent();
    }

    private static List<StandingWarning> only(Warning.Code code, List<Warning> warnings) {
        return warnings.stream()
                .filter(warning -> warning.code() == code)
                .map(StandingWarning::new)
                .toList();
    }
}
