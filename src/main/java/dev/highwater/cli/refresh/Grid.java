package dev.highwater.cli.refresh;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Aligns cells in columns, and lists notes about the rows beneath them. */
public final class Grid {

    public record Heading(String text, boolean isRightAligned) {}

    private final List<Heading> headings;
    private final List<List<String>> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    public Grid(Heading... headings) {
        this.headings = List.of(headings);
        rows.add(this.headings.stream().map(Heading::text).toList());
    }

    public static Heading left(String text) {
        return new Heading(text, false);
    }

    static Heading right(String text) {
        return new Heading(text, true);
    }

    /** Each note will begin with the first cell. */
    public void add(List<String> cells, List<String> rowNotes) {
        rows.add(cells);
        rowNotes.forEach(note -> notes.add(cells.get(0) + ": " + note));
    }

    public List<String> lines() {
        String format = String.join(
                "  ", IntStream.range(0, headings.size()).mapToObj(this::format).toList());
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(format.formatted(row.toArray()).stripTrailing()));
        if (!notes.isEmpty()) {
            lines.add("");
            lines.addAll(notes);
        }
        return lines;
    }

    private String format(int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
        return (headings.get(column).isRightAligned() ? "%" : "%-") + width + "s";
    }
}
