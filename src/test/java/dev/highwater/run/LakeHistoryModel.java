package dev.highwater.run;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.LakeModel.Change;
import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.HistoryModel.Version;
import dev.highwater.testing.TrackingChecks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The history of the table that {@link LakeModel} describes. It remembers the changes of files that are no longer read. */
final class LakeHistoryModel {

    /** A version's values, in SQL. */
    static final String VALUES = "concat_ws('|', v, day, cast(extract(epoch from ts) * 1000000 as bigint))";

    /** In place of the time of any refresh, which is later than all times in the files. */
    private static final Instant REFRESH = Instant.parse("9999-01-01T00:00:00Z");

    /** The versions of all keys but those whose history the rules leave open. */
    record Expected(List<Version> versions, Set<Integer> undefined) implements Consumer<TrackingChecks> {

        @Override
        public void accept(TrackingChecks checks) {
            UnaryOperator<Instant> blurred = time -> checks.isCommitTime(time) ? REFRESH : time;
            assertThat(checks.history().stream()
                            .filter(version -> !undefined.contains(version.id()))
                            .map(version -> new Version(
                                    version.id(),
                                    version.values(),
                                    blurred.apply(version.from()),
                                    version.to() == null ? null : blurred.apply(version.to())))
                            .filter(version -> !version.from().equals(version.to())))
                    .as("the history")
                    .containsExactlyElementsOf(versions);
        }
    }

    /** @param closed whether a refresh has removed the key after this change */
    private record Known(Change change, boolean closed) {}

    private final Predicate<Line> filter;
    private final Map<Integer, List<Known>> changes = new HashMap<>();
    private final Set<Integer> undefined = new HashSet<>();

    /** The paths that have to be read before a key's history is defined again. */
    private final Map<Integer, Set<String>> midway = new HashMap<>();

    LakeHistoryModel(Predicate<Line> filter) {
        this.filter = filter;
    }

    /** A refresh derives the key from these files. */
    void derive(int id, Collection<File> files) {
        if (midway.containsKey(id) && !paths(files).containsAll(midway.remove(id))) {
            leaveOpen(id);
        }
        changes.put(id, derived(id, files));
    }

    /** A recompute reads these files, but for the sake of other keys. */
    void passOver(int id, Collection<File> files) {
        if (!derived(id, files).equals(changes.get(id))) {
            midway.computeIfAbsent(id, first -> new HashSet<>()).addAll(paths(files));
        }
    }

    void leaveOpen(int id) {
        undefined.add(id);
    }

    Expected expected() {
        Set<Integer> open = new HashSet<>(undefined);
        open.addAll(midway.keySet());
        HistoryModel history = new HistoryModel();
        changes.forEach((id, ofKey) -> {
            for (Known known : open.contains(id) ? List.<Known>of() : ofKey) {
                Change change = known.change();
                history.change(
                        id,
                        givesRow(change) ? values(change.line()) : null,
                        change.time().truncatedTo(ChronoUnit.MICROS));
                if (known.closed()) {
                    history.change(id, null, REFRESH);
                }
            }
        });
        return new Expected(history.versions(), open);
    }

    private List<Known> derived(int id, Collection<File> files) {
        List<Change> read = files.stream()
                .flatMap(file -> IntStream.range(0, file.lines().size()).mapToObj(line -> new Change(file, line)))
                .filter(change -> change.line().id() == id)
                .sorted(Change.ORDER)
                .toList();
        List<Known> known = new ArrayList<>(changes.getOrDefault(id, List.of()));
        known.removeIf(old -> old.change().file().hour() == LakeModel.FULL_DATA
                ? read.stream().anyMatch(change -> replaces(change, old.change()))
                : paths(files).contains(old.change().file().path()));
        if (!read.isEmpty()) {
            Change winner = read.get(read.size() - 1);
            // A key that is absent either way does not fall back, so its closed versions stay.
            if (givesRow(winner) || endsOpen(known)) {
                known.removeIf(old -> Change.ORDER.compare(old.change(), winner) > 0);
            }
            read.forEach(change -> known.add(new Known(change, false)));
            known.sort(Comparator.comparing(Known::change, Change.ORDER));
        } else if (!known.isEmpty()) {
            Change last = known.remove(known.size() - 1).change();
            known.add(new Known(last, givesRow(last)));
        }
        return known;
    }

    private boolean endsOpen(List<Known> known) {
        return !known.isEmpty()
                && !known.get(known.size() - 1).closed()
                && givesRow(known.get(known.size() - 1).change());
    }

    private boolean givesRow(Change change) {
        return !change.file().deletes() && filter.test(change.line());
    }

    private static Set<String> paths(Collection<File> files) {
        return files.stream().map(File::path).collect(toSet());
    }

    private static boolean replaces(Change change, Change inFullData) {
        return change.file().hour() == LakeModel.FULL_DATA && change.time().equals(inFullData.time());
    }

    private static String values(Line line) {
        String time = line.ts() == null ? "" : "|" + ChronoUnit.MICROS.between(Instant.EPOCH, line.ts());
        return line.v() + "|" + line.day() + time;
    }
}
