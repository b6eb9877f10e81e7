package dev.highwater.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.Listing;
import dev.highwater.input.Position;
import dev.highwater.load.Progress;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Grain;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.SkippedFile;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.ledger.AppliedHours;
import dev.highwater.store.ledger.ErasureList;
import dev.highwater.store.ledger.HashCheck;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.ledger.SkippedFiles;
import dev.highwater.store.ledger.StandingWarnings;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.Dropped;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every kind of refresh needs: the table as it was when the run began, its input, and the ledger to hold that against.
 *
 * @param state the empty one unless the table {@code wasLoaded} or is taken over, and without the times that a clock ahead has left
 * @param declared the definition that will be in force after the commit
 */
record Run(
        Engine engine,
        Job job,
        LoadSession session,
        Progress progress,
        Leftovers leftovers,
        Instant startedAt,
        boolean tableExists,
        boolean wasLoaded,
        TableState state,
        List<SkippedFile> skipped,
        ListedVersions listed,
        TableSpec declared,
        LakeInput input,
        Position position,
        List<Warning> warnings) {

    /** Fails if the table's name has been taken by another. */
    static Run begin(Engine engine, Job job, LoadSession session, Progress progress, Leftovers leftovers) {
        Target target = job.target();
        Ownership ownership = Ownership.of(session, target);
        if (ownership == Ownership.FOREIGN) {
            throw Ownership.taken(session, target);
        }
        Optional<TableState> state = TableState.load(session, target.id());
        TableSpec declared = requireNonNullElse(job.command().edit(), target.spec());
        job.takeover().ifPresent(left -> left.refuseIfBlocked(session, target.with(declared)));
        TableState known = state.or(() -> job.takeover().map(left -> left.stateFor(session, target)))
                .orElse(TableState.EMPTY);
        LakeInput input = InputKinds.open(job.lake(), declared.input());
        Instant now = engine.clock().instant();
        return new Run(
                engine,
                job,
                session,
                progress,
                leftovers,
                now,
                ownership == Ownership.OURS,
                state.isPresent(),
                new StateAsOf(now, target.spec().input(), new AppliedHours(session, target)).from(known),
                new SkippedFiles(session, target).all(),
                new ListedVersions(),
                declared,
                input,
                input.position(session, target),
                new ArrayList<>());
    }

    TableWriter writer() {
        return switch (job.writing()) {
            case LIVE -> new LiveWriter(this, session);
            case DRY -> new DryRunWriter(this, session);
        };
    }

    void requireTable() {
        if (!tableExists) {
            String name = job.target().displayName();
            throw wasLoaded
                    ? Dropped.table(job.target())
                    : new HighwaterException(ErrorCode.NOT_LOADED, name + " has not been loaded yet. Refresh it first");
        }
        new Bookkeeping(session, job.target()).require();
        new CompanionTables(session, job.target()).require(state.backfillColumns());
    }

    /** The table as it stands, with the columns that files have added to it. */
    Target present() {
        return job.takeover()
                .map(left -> left.presentFor(job.target().with(declared)))
                .orElseGet(() -> state.withAddedColumns(job.target()));
    }

    /** After every row has been derived again, perhaps from another kind of input than before. */
    void restartFrom(LedgerDiff diff) {
        InputKinds.open(job.lake(), job.target().spec().input())
                .position(session, job.target())
                .forget();
        position.advance();
        new AppliedHours(session, job.target()).noteLeftOut(diff.listing().leftOutUntil());
    }

    StandingWarnings standingWarnings() {
        return new StandingWarnings(session, job.target().id());
    }

    /** Fails if they could not be told under this definition. */
    Supplier<ErasedKeys> erasedKeys(TableSpec spec) {
        return ErasureList.of(session, job.target())
                .open(spec, engine.hashSecret(), job.takeover().map(left -> left.erasures(session)));
    }

    HashCheck hashCheck() {
        return new HashCheck(session, job.target());
    }

    Ledger ledger() {
        return new Ledger(session, job.target());
    }

    /** The end of the last hour or day that is over. A clock that is behind takes none back that was applied. */
    Instant processedUntil() {
        Instant processed = requireNonNullElse(state.processedUntil(), startedAt);
        // A change log's files do not wait for the end of their day, so its progress is told in hours.
        Grain step = declared.input().changeFields().isPresent()
                ? Grain.HOUR
                : declared.input().period();
        return step.floor(processed.isAfter(startedAt) ? processed : startedAt);
    }

    /** All that may be read, from the cutoff on. */
    HourWindow allHours() {
        return HourWindow.endingAt(declared.input(), processedUntil(), startedAt)
                .startingAt(state.cutoff());
    }

    /** For a full refresh, which counts the files before its cutoff. Null keeps the stored one. */
    HourWindow hoursFrom(@Nullable Instant cutoff) {
        if (!declared.input().hasHours()) {
            return allHours().startingAt(null);
        }
        Instant from = Optional.ofNullable(cutoff == null ? state.cutoff() : cutoff)
                .map(asked -> asked.isAfter(processedUntil()) ? processedUntil() : asked)
                .map(declared.input().period()::floor)
                .orElse(null);
        return allHours().startingAt(from).countingEarlier();
    }

    boolean skipsFiles() {
        return !skipped.isEmpty();
    }

    Listing list(HourWindow window) {
        return input.inForce(listAll(window), () -> ledger().entries(null));
    }

    LedgerDiff diff(HourWindow window) {
        return diff(list(window), window);
    }

    /** For a verify, which also reads the applied files that newer ones are about to replace. */
    LedgerDiff diffAsApplied() {
        Listing all = listAll(allHours());
        List<LedgerEntry> applied = ledger().entries(null);
        Set<String> paths = applied.stream().map(LedgerEntry::path).collect(toSet());
        Listing inForce = input.inForce(all, () -> applied);
        List<LakeFile> files = Stream.concat(
                        inForce.files().stream(), all.files().stream().filter(file -> paths.contains(file.path())))
                .distinct()
                .toList();
        return diff(inForce.with(files, inForce.waiting()), allHours());
    }

    private Listing listAll(HourWindow window) {
        Listing found = input.list(window);
        Listing all = listed.remember(
                found.waiting().files().isEmpty() ? found : found.admitting(ledger().entries(window.from())));
        return skipsFiles() ? all.without(new TouchedSkips(this).in(all), job.storage()) : all;
    }

    private LedgerDiff diff(Listing listing, HourWindow window) {
        List<LedgerEntry> entries = ledger().entries(window.from());
        if (!position.trustsLedger()) {
            entries = entries.stream().map(LedgerEntry::asPartial).toList();
        }
        return new TouchedFiles(this).recognisedIn(LedgerDiff.of(listing, window, entries, ledger().usedIds()));
    }

    /**
     * For a refresh that reads every file, and only by that learns which were merely touched. After an edit, the input may
     * see an hour in a file that had none.
     */
    LedgerDiff diffOfAll(HourWindow window, List<LedgerEntry> entries) {
        List<LedgerEntry> placed = entries.stream()
                .map(entry -> entry.hour() != null
                        ? entry
                        : input.hourOf(entry.path()).map(entry::inHour).orElse(entry))
                .toList();
        return LedgerDiff.of(list(window), window, placed, ledger().usedIds());
    }

    /** Before the rows of missing files go: one behind a broken link has not been removed, and asking for it fails. */
    void requireGone(LedgerDiff diff) {
        if (!diff.listing().ignored().isEmpty()) {
            diff.missing().forEach(entry -> job.storage().stat(entry.path()));
        }
    }

    void judge(Deduplication.Duplicates duplicates) {
        duplicates.judge(declared).ifPresent(this::warn);
    }

    void warn(Warning warning) {
        warnings.add(warning);
    }
}
