package dev.highwater.run;

import dev.highwater.input.PlannedFile;
import dev.highwater.load.FileProgress;
import dev.highwater.load.GrowingPartitions;
import dev.highwater.load.LoadOrder;
import dev.highwater.load.LoadedFile;
import dev.highwater.load.Progress;
import dev.highwater.load.Tally;
import dev.highwater.model.Condition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashingKey;
import dev.highwater.model.KeySieve;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.copy.Destination;
import dev.highwater.store.copy.KnownRows;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.diff.OpenRows;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.NewPartitions;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that one run reads, and the tables in which their rows wait for its commit. */
final class StagedLoad {

    private final Run run;
    private final Staging staging;
    private final Supplier<ErasedKeys> erased;
    private final HashingKey hashingKey;
    private final List<LoadedFile> files = new ArrayList<>();
    private final Map<Destination, Long> stagedRows = new HashMap<>();
    private Tally tally = Tally.NONE;
    private boolean hasStaging;
    private Optional<PresentRows> present = Optional.empty();
    private Optional<Intake.Copied> copied = Optional.empty();
    private Supplier<Intake.States> states = () -> Intake.States.UNDATED;

    /** Settles the table's columns, which depend on the files if it adds those that it finds. */
    StagedLoad(Run run, List<PlannedFile> toRead) {
        this(run, new TableColumns(run).after(toRead));
    }

    StagedLoad(Run run, TableSpec spec) {
        this(run, new Staging(run.job().target().with(spec), run.job().tag()));
    }

    private StagedLoad(Run run, Staging staging) {
        this.run = run;
        this.staging = staging;
        this.erased = run.erasedKeys(staging.target().spec());
        this.hashingKey =
                run.hashCheck().keyFor(staging.target().spec(), run.engine().hashSecret());
        run.leftovers().add(staging);
    }

    Target target() {
        return staging.target();
    }

    Staging staging() {
        return staging;
    }

    /** False while there has been nothing to load. */
    boolean hasStaging() {
        return hasStaging;
    }

    List<LoadedFile> files() {
        return files;
    }

    Tally tally() {
        return tally;
    }

    /** Comes before the files that hold all rows in the scope are staged. Whoever compares them then begins with {@link #collectOpenRows}. */
    void passOverPresentRows(List<Condition> scope, KnownRows.Match match) {
        present = PresentRows.read(run, target(), scope, match);
    }

    /** Needs a transaction, and may stage more, so it comes before anything looks at the changes. Empty if no record was passed over. */
    Optional<OpenRows> collectOpenRows() {
        return present.flatMap(rows -> rows.open(run.session(), staging, tally.staged() > 0, ranks()));
    }

    private List<OpenRows.Rank> ranks() {
        return files.stream()
                .map(read -> new OpenRows.Rank(read.file().id(), read.file().rank()))
                .toList();
    }

    void stage(List<PlannedFile> toRead, List<Condition> scope) {
        load(run.progress().expect(toRead), staging.toChanges(), scope, KeySieve.ALL, null);
    }

    /** Reads the files whole, and need not stage the changes to other keys than these. */
    void stageOnly(KeySieve keys, List<PlannedFile> toRead) {
        load(run.progress().expect(toRead), staging.toChanges(), List.of(), keys, null);
    }

    void stageExpected(List<FileProgress> toRead) {
        load(toRead, staging.toChanges(), List.of(), KeySieve.ALL, null);
    }

    /** Straight into the table that a first load builds. The run's session idles meanwhile, so it makes the partitions. */
    void copy(List<FileProgress> toRead) {
        NewPartitions partitions = new NewPartitions(
                run.session(),
                staging.unpublished(),
                staging.tag(),
                run.engine().limits());
        load(toRead, staging.toUnpublished(), List.of(), KeySieve.ALL, partitions::including);
    }

    private void load(
            List<FileProgress> toRead,
            Destination destination,
            List<Condition> scope,
            KeySieve keys,
            @Nullable GrowingPartitions partitions) {
        run.progress().enter(Progress.Phase.READING);
        if (!hasStaging) {
            run.session().transaction(() -> staging.create(run.session()));
            hasStaging = true;
        }
        LoadOrder order = new LoadOrder(
                run.job().storage(),
                destination,
                scope,
                erased.get(),
                hashingKey,
                run.engine().limits(),
                keys,
                partitions,
                present.map(PresentRows::known).orElse(null));
        for (LoadedFile file : run.job().loading().load(order, toRead, run.progress())) {
            files.add(file);
            tally = tally.plus(file.tally());
            stagedRows.merge(destination, file.tally().staged(), Long::sum);
        }
    }

    long stagedIn(Destination destination) {
        return stagedRows.getOrDefault(destination, 0L);
    }

    /** Gives the table the time partitions that it needs for these rows. */
    void addPartitions(Target table) {
        run.writer().addPartitions(table, table.spec().hasKey() ? periodsOfWinners(table) : tally.periods());
    }

    /** What wins among the staged changes may still lose to a row that was passed over. */
    private Set<Instant> periodsOfWinners(Target table) {
        LoadSession session = run.session();
        Supplier<Set<Instant>> periods = () -> Deduplication.periodsOfWinners(
                session, staging, table, run.engine().limits());
        Set<Instant> ofStaged = periods.get();
        return ofStaged.isEmpty() || present.isEmpty()
                ? ofStaged
                : session.transaction(() -> session.undoing(
                        () -> collectOpenRows().map(open -> periods.get()).orElse(ofStaged)));
    }

    void verify() {
        stagedRows.forEach((destination, rows) -> staging.verify(run.session(), destination, rows));
    }

    /** Reads what a history needs beside the plan's own files. */
    void stageEarlierStates() {
        states = new EarlierStates(run, this).stage();
    }

    StagedLoad ofEarlierStates() {
        return new StagedLoad(run, staging.ofEarlierStates());
    }

    void noteCopied(Intake.Copied rows) {
        copied = Optional.of(rows);
    }

    Intake intake() {
        return new Intake(
                target(),
                run.present().spec(),
                run.wasLoaded() && !run.tableExists(),
                files.stream().map(LoadedFile::toEntry).toList(),
                hasStaging ? Optional.of(staging) : Optional.empty(),
                copied,
                states.get());
    }

    void showToParticipants() {
        run.engine().participants().stream()
                .filter(participant -> hasStaging && participant.needsEveryChange(target().spec()))
                .forEach(participant -> participant.staged(run.session(), staging));
        new ChangeLog(run, this).unstageTruncates();
    }

    /** Enters every file that was read into the ledger. */
    void record(Function<LoadedFile, LedgerEntry> toEntry, Stamp stamp) {
        run.ledger().record(files.stream().map(toEntry).toList(), staging, stamp);
        new ChangeLog(run, this).record();
    }
}
