package dev.highwater.cli.load;

import dev.highwater.cli.refresh.Figures;
import dev.highwater.cli.refresh.Grid;
import dev.highwater.cli.shell.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Shows the first rows of a table, in as many columns as fit a line. */
final class FirstRows {

    static final int COUNT = 3;

    private static final int MAX_LINE_CHARS = 100;
    private static final int MAX_CELL_CHARS = 28;

    private FirstRows() {}

    static List<String> lines(String table, List<JsonNode> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        List<String> names = List.copyOf(rows.get(0).propertyNames());
        List<List<String>> grid = new ArrayList<>();
        grid.add(names.stream().map(FirstRows::cut).toList());
        rows.forEach(row ->
                grid.add(names.stream().map(name -> cut(text(row.path(name)))).toList()));
        int fitting = IntStream.iterate(1, count -> count <= names.size(), count -> count + 1)
                .takeWhile(count -> aligned(grid, count).stream().allMatch(line -> line.length() <= MAX_LINE_CHARS))
                .max()
                .orElse(0);
        List<String> lines = new ArrayList<>(List.of("The first rows of %s:".formatted(table)));
        lines.addAll(aligned(grid, fitting));
        if (fitting < names.size()) {
            lines.add("  and " + Figures.count(names.size() - fitting, "more column"));
        }
        return lines;
    }

    private static List<String> aligned(List<List<String>> grid, int columns) {
        Grid aligned =
                new Grid(grid.get(0).stream().limit(columns).map(Grid::left).toArray(Grid.Heading[]::new));
        grid.stream().skip(1).forEach(row -> aligned.add(row.subList(0, columns), List.of()));
        return aligned.lines().stream().map(line -> "  " + line).toList();
    }

    private static String text(JsonNode value) {
        return value.isContainer() ? value.toString() : value.asString("");
    }

    private static String cut(String value) {
        String text = Output.printable(value);
        return text.codePointCount(0, text.length()) <= MAX_CELL_CHARS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CELL_CHARS - 1)) + "…";
    }
}
