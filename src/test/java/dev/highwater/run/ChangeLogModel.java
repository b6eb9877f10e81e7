package dev.highwater.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a change log's files give, worked out by replaying all of their records in order. */
final class ChangeLogModel {

    /** In place of a value that is as it was. */
    static final String SAME = "same";

    /** @param op one of {@code U}, {@code D} and {@code T}, or empty in an initial file */
    record Change(String op, int position, int id, String day, String v, String big, String doc) {

        String line() {
            String values = op.equals("T")
                    ? ",,,,"
                    : op.equals("D") ? id + ",never,,," : "%d,%s,%s,%s,%s".formatted(id, day, v, big, doc);
            return op.isEmpty() ? values : op + "," + position + "," + values;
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
        Map<Integer, Change> table = new TreeMap<>();
        for (Change change : inOrder()) {
            Change was = table.get(change.id());
            switch (change.op()) {
                case "T" -> table.clear();
                case "D" -> table.remove(change.id());
                default ->
                    table.put(
                            change.id(),
                            new Change(
                                    "U",
                                    0,
                                    change.id(),
                                    change.day(),
                                    change.v(),
                                    carried(change, was, Change::big),
                                    carried(change, was, Change::doc)));
            }
        }
        Map<Integer, String> rows = new TreeMap<>();
        table.values().stream()
                .filter(row -> !filtered || !row.v().equals("out"))
                .forEach(row -> rows.put(
                        row.id(), "%d|%s|%s|%s|%s".formatted(row.id(), row.day(), row.v(), row.big(), row.doc())));
        return rows;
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
