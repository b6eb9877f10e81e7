package dev.highwater.run;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.diff.Reconcile;
import dev.highwater.store.ledger.StandingWarning;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the files that are new or rewritten, and takes out the rows of those that the input has deleted. */
final class IncrementalRefresh implements RefreshPlan {

    /** How often a scheduled refresh looks beyond its lookback. */
    private static final Duration BETWEEN_FULL_LISTINGS = Duration.ofDays(1);

    private final Run run;
    private final LedgerDiff diff;
    private final List<StandingWarning> standing;
    private final List<PlannedFile> changed;
    private final List<LedgerEntry> removed;
    private final List<LedgerEntry> replaced;
    private final KeyedChanges keyed;

    IncrementalRefresh(Run run, @Nullable Duration lookback) {
        this.run = run;
        this.standing = run.standingWarnings().all();
        this.diff = look(lookback);
        this.removed = run.input().missingFile() == LakeInput.MissingFile.DELETED ? diff.missing() : List.of();
        this.changed = Stream.concat(new InitialFiles(run, diff).toApply().stream(), diff.changed().stream())
                .toList();
        this.replaced = Stream.concat(
                        changed.stream().flatMap(file -> Stream.ofNullable(file.applied())), removed.stream())
                .toList();
        this.keyed = new KeyedChanges(run, diff, replaced, standing);
    }

    @Override
    public StagedLoad load() {
        new InitialFiles(run, diff).changed().ifPresent(run::warn);
        new ReplacedFiles(run, diff).news(filesOf(Warning.Code.FILES_REPLACED)).forEach(run::warn);
        if (!removed.isEmpty()) {
            run.requireGone(diff);
        }

        StagedLoad load = new StagedLoad(run, changed);
        new TableColumns(run).addNew(load.target().spec());
        if (!changed.isEmpty() || !removed.isEmpty() || keyed.canSettleDoubts()) {
            load.stage(changed, List.of());
            if (load.target().spec().hasKey()) {
                keyed.stageOthers(load);
            }
            load.addPartitions(load.target());
        }
        return load;
    }

    @Override
    public TableChange compare(StagedLoad load) {
        if (!load.hasStaging()) {
            return new TableChange.None(load.target());
        }
        new UnmatchedDeletes(run, load).warn(run.present());
        Staging staging = run.writer().comparable(load.staging());
        return new TableChange.Partial(
                load.target().spec().hasKey()
                        ? keyed.compare(load, staging)
                        : new Reconcile(run.session(), staging).replacing(replaced));
    }

    @Override
    public void settle(TableChange change) {
        List<LedgerEntry> newlyGone =
                diff.missing().stream().filter(entry -> !entry.gone()).toList();
        run.ledger().markGone(LedgerEntry.ids(newlyGone), true);
        run.ledger().markGone(LedgerEntry.ids(diff.returned()), false);
        run.ledger().remove(LedgerEntry.ids(removed));
        run.position().advance();
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterNewFiles();
    }

    private HourWindow window(@Nullable Duration lookback) {
        HourWindow all = run.allHours();
        Instant listed = run.state().fullyListedAt();
        Instant processed =
                run.declared().input().looksBackByPath() ? listed : run.state().processedUntil();
        if (lookback == null
                || processed == null
                || listed == null
                || !run.startedAt().isBefore(listed.plus(BETWEEN_FULL_LISTINGS))) {
            return all;
        }
        Instant reached = processed.isAfter(run.startedAt()) ? run.startedAt() : processed;
        Instant back = reached.minus(lookback);
        Instant waiting = run.state().waitingFrom();
        Instant from =
                run.declared().input().period().floor(waiting != null && waiting.isBefore(back) ? waiting : back);
        return all.from() != null && all.from().isAfter(from) ? all : all.startingAt(from);
    }

    /**
     * What a rewritten file no longer says may come from any hour, and so may a file that has failed or is awaited,
     * and an unchanged value of a row that the filter had kept out.
     */
    private LedgerDiff look(@Nullable Duration lookback) {
        boolean waits = standing.stream()
                .map(StandingWarning::code)
                .anyMatch(code -> code == Warning.Code.HISTORY_MISSING || code == Warning.Code.REFRESH_FAILED);
        LedgerDiff found = run.diff(waits ? run.allHours() : window(lookback));
        if (!found.window().equals(run.allHours())) {
            boolean mayNeedValues = run.declared().hasUnchangedValues()
                    && !run.declared().filter().isEmpty()
                    && !found.changed().isEmpty();
            if (found.overwritten().isEmpty() && !mayNeedValues && !hasLostDatedFiles(found)) {
                return found;
            }
            found = run.diff(run.allHours());
        }
        return found.rereading(outlivedByUnknownKeys());
    }

    /**
     * What becomes of a file set's rows when a file goes can depend on any other. So can that of a file which the ledger
     * has yet to date, and whether an absent one is gone or only held.
     */
    private boolean hasLostDatedFiles(LedgerDiff found) {
        if (!run.declared().input().looksBackByPath()) {
            return false;
        }
        boolean deletes = run.input().missingFile() == LakeInput.MissingFile.DELETED;
        Set<String> waiting =
                found.listing().waiting().files().stream().map(LakeFile::path).collect(toSet());
        return Stream.concat(found.missing().stream(), found.held().stream())
                .anyMatch(entry -> !waiting.contains(entry.path()) && (deletes || !entry.gone()));
    }

    /** Format 1 noted the files whose keys had to stay, but not the keys. Reading such a file again finds them. */
    private Set<Integer> outlivedByUnknownKeys() {
        Set<Integer> files = new HashSet<>(LedgerEntry.ids(run.ledger().outlived()));
        if (!files.isEmpty()) {
            new KeysInDoubt(run.session(), run.present()).causes().forEach(files::remove);
        }
        return files;
    }

    private Set<Integer> filesOf(Warning.Code code) {
        return standing.stream()
                .filter(each -> each.code() == code)
                .flatMap(each -> each.files().stream())
                .collect(toSet());
    }
}
