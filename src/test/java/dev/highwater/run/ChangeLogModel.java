package dev.highwater.run;

import static java.util.stream.Collectors.toMap;

import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.HistoryModel.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a change log's files give, worked out by replaying all of their records in order. */
final class ChangeLogModel {

    /** In place of a value that is as it was. */
    static final String SAME = "same";

    /**
     * @param op one of {@code U}, {@code D} and {@code T}, or empty in an initial file
     * @param at {@link Instant#MIN} in an initial file
     */
    record Change(String op, int position, Instant at, int id, String day, String v, String big, String doc) {

        String line() {
            String values = op.equals("T")
                    ? ",,,,"
                    : op.equals("D") ? id + ",never,,," : "%d,%s,%s,%s,%s".formatted(id, day, v, big, doc);
            return op.isEmpty() ? values : op + "," + position + "," + at + "," + values;
        }

        String values() {
            return "%d|%s|%s|%s|%s".formatted(id, day, v, big, doc);
        }
    }

    private record Placed(String path, int line, Change change) {}

    private final Map<String, List<Change>> files = new TreeMap<>();
    private final boolean ordered;
    private final boolean filtered;

    ChangeLogModel(boolean ordered, boolean filtered) {
        this.ordered = ordered;
        this.filtered = filtered;
    }

    Map<String, List<Change>> files() {
        return files;
    }

    /** By key, as {@code id|day|v|big|doc} with {@code ?} for a value that nothing gives. */
    Map<Integer, String> rows() {
        return history().stream()
                .filter(version -> version.to() == null)
                .collect(toMap(Version::id, Version::values, (first, second) -> first, TreeMap::new));
    }

    /** Dated by the records' own times, with values as in {@link #rows}. */
    List<Version> history() {
        HistoryModel history = new HistoryModel();
        Map<Integer, Change> table = new TreeMap<>();
        Set<Integer> sinceTruncate = new HashSet<>();
        for (Change change : inOrder()) {
            switch (change.op()) {
                case "T" -> {
                    sinceTruncate.forEach(id -> history.change(id, null, change.at()));
                    sinceTruncate.clear();
                    table.clear();
                }
                case "D" -> {
                    history.change(change.id(), null, change.at());
                    table.remove(change.id());
                }
                default -> {
                    Change was = table.get(change.id());
                    Change row = new Change(
                            "U",
                            0,
                            change.at(),
                            change.id(),
                            change.day(),
                            change.v(),
                            carried(change, was, Change::big),
                            carried(change, was, Change::doc));
                    history.change(row.id(), filtered && row.v().equals("out") ? null : row.values(), row.at());
                    table.put(row.id(), row);
                    sinceTruncate.add(row.id());
                }
            }
        }
        return history.versions();
    }

    private static String carried(Change change, Change was, Function<Change, String> column) {
        if (!column.apply(change).equals(SAME)) {
            return column.apply(change);
        }
        return was == null ? "?" : column.apply(was);
    }

    /** Paths sort as their dates do. */
    private List<Change> inOrder() {
        List<Placed> all = new ArrayList<>();
        files.forEach((path, changes) ->
                IntStream.range(0, changes.size()).forEach(line -> all.add(new Placed(path, line, changes.get(line)))));
        return all.stream()
                .sorted(Comparator.comparing(
                                (Placed each) -> !each.change().op().isEmpty())
                        .thenComparing(each -> ordered ? each.change().position() : 0)
                        .thenComparing(Placed::path)
                        .thenComparing(Placed::line))
                .map(Placed::change)
                .toList();
    }
}
