package dev.highwater.console.setup;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An order of some columns, which an input holds as the indexes of their rows with commas between them. */
record RowOrder(List<Integer> indexes) {

    static RowOrder of(String text) {
        return new RowOrder(Stream.of(text.split(","))
                .filter(index -> index.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .toList());
    }

    String text() {
        return indexes.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    /** The rows that it names share out their places among themselves. Any other keeps its own. */
    List<ColumnRow> arrange(List<ColumnRow> rows) {
        Map<Integer, Integer> places = new HashMap<>();
        indexes.forEach(index -> places.putIfAbsent(index, places.size()));
        Iterator<ColumnRow> named = rows.stream()
                .filter(row -> places.containsKey(row.index()))
                .sorted(Comparator.comparingInt(row -> places.getOrDefault(row.index(), 0)))
                .iterator();
        return rows.stream()
                .map(row -> places.containsKey(row.index()) ? named.next() : row)
                .toList();
    }
}
