package dev.highwater.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.PlannedFile;
import dev.highwater.load.LoadedFile;
import dev.highwater.load.Tally;
import dev.highwater.model.StateTime;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.history.EarlierRows;
import dev.highwater.store.history.HistoryState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads, for a history alone, the states of the input that lie between the last that it has seen and the one that a run has read. */
record EarlierStates(Run run, StagedLoad load) {

    /** What the commit is told of them, once it has found their rows whole. */
    Supplier<Intake.States> stage() {
        TableSpec spec = load.target().spec();
        if (!load.hasStaging() || !spec.tracking().history() || spec.datesChanges()) {
            return () -> Intake.States.UNDATED;
        }
        Optional<StateTime> time = run.input()
                .timeOf(load.files().stream().map(read -> read.file().listed()).toList());

        NavigableMap<Instant, List<LakeFile>> earlier = time.map(this::before).orElseGet(TreeMap::new);
        if (earlier.isEmpty()) {
            return () -> new Intake.States(time, List.of());
        }
        StagedLoad others = load.ofEarlierStates();
        List<PlannedFile> files = new ArrayList<>();
        List<EarlierRows.State> states = new ArrayList<>();
        earlier.forEach((at, ofState) -> {
            int first = files.size();
            ofState.forEach(file -> files.add(new PlannedFile(file, -1 - files.size(), files.size(), null)));
            states.add(new EarlierRows.State(at, ofState.get(0).path(), first, files.size() - 1));
        });
        others.stage(files, List.of());
        EarlierRows rows = new EarlierRows(run.session(), others.staging());
        rows.prepare(states);
        List<EarlierRows.State> taken = plausible(states, others.files());
        return () -> {
            others.verify();
            return new Intake.States(time, taken.stream().map(rows::of).toList());
        };
    }

    /** Leaves out each that the limit on deletes would have stopped, unless the table does end up as small. */
    private List<EarlierRows.State> plausible(List<EarlierRows.State> states, List<LoadedFile> read) {
        Map<Integer, Tally> byRank =
                read.stream().collect(toMap(file -> file.file().rank(), LoadedFile::tally));
        DeleteLimit limit = new DeleteLimit(run);
        List<EarlierRows.State> taken = new ArrayList<>();
        long before = run.state().rowCount();
        for (EarlierRows.State state : states) {
            Tally tally = IntStream.rangeClosed(state.firstRank(), state.lastRank())
                    .mapToObj(rank -> byRank.getOrDefault(rank, Tally.NONE))
                    .reduce(Tally.NONE, Tally::plus);
            if (limit.stops(before, tally.staged()) && limit.stops(load.tally().staged(), tally.staged())) {
                warn(
                        state,
                        "its snapshot has %d rows after one with %d, which is past maxDeletePercent, so the history leaves it out"
                                .formatted(tally.staged(), before));
                continue;
            }
            if (tally.badRows() > 0) {
                warn(
                        state,
                        "its snapshot has %d bad rows, whose keys the history shows as absent from it"
                                .formatted(tally.badRows()));
            }
            taken.add(state);
            before = tally.staged();
        }
        return taken;
    }

    private void warn(EarlierRows.State state, String finding) {
        run.warn(Warning.about(Warning.Code.HISTORY_INCOMPLETE, state.path(), finding));
    }

    /** A state with a skipped file is passed over, since its other rows would look like deletes. */
    private NavigableMap<Instant, List<LakeFile>> before(StateTime read) {
        Instant reached = requireNonNullElse(HistoryState.reachedBy(run.session(), load.target()), Instant.MIN);
        if (!read.at().isAfter(reached)) {
            return new TreeMap<>();
        }
        NavigableMap<Instant, List<LakeFile>> states =
                new TreeMap<>(run.input().states(run.allHours()).subMap(reached, false, read.at(), false));
        states.values()
                .removeIf(files -> Listing.of(files)
                                .without(run.skipped(), run.job().storage())
                                .files()
                                .size()
                        < files.size());
        return states;
    }
}
