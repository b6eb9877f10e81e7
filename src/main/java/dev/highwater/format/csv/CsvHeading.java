package dev.highwater.format.csv;

import dev.highwater.format.CsvHints;
import dev.highwater.format.csv.CsvGrid.Line;
import dev.highwater.format.csv.CsvOutline.Header;
import dev.highwater.format.infer.ValueKind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where the table in a CSV file starts, and whether it starts with names. */
record CsvHeading(int titleLines, Header header, List<String> names, int fieldCount) {

    private static final int MAX_TITLES = 100;
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    /** The grid begins below the rows that the hints skip. */
    static CsvHeading of(CsvGrid grid, CsvHints hints) {
        CsvHeading guessed = of(grid);
        int titleLines = Math.max(guessed.titleLines, hints.skipRows());
        Boolean hasHeader = hints.header();
        if (hasHeader == null || grid.lines().isEmpty()) {
            return new CsvHeading(titleLines, guessed.header, guessed.names, guessed.fieldCount);
        }
        if (!hasHeader) {
            return new CsvHeading(
                    hints.skipRows(),
                    Header.ABSENT,
                    CsvOutline.positionalNames(guessed.fieldCount),
                    guessed.fieldCount);
        }
        List<String> names = guessed.header != Header.ABSENT
                ? guessed.names
                : grid.lines().stream()
                        .filter(line -> line.number() > titleLines)
                        .findFirst()
                        .orElseThrow()
                        .names();
        return new CsvHeading(titleLines, Header.PRESENT, names, guessed.fieldCount);
    }

    private static CsvHeading of(CsvGrid grid) {
        List<Line> lines = grid.lines();
        if (lines.isEmpty()) {
            return new CsvHeading(0, Header.ASSUMED, List.of(), 0);
        }
        int padded = paddedTitles(lines, grid.usualWidth());
        int start = padded + start(lines.subList(padded, lines.size()), grid.usualWidth());
        List<Line> table = lines.subList(start, lines.size());
        Line first = table.get(0);
        int width = table.stream()
                .filter(line -> line.count() <= first.count())
                .mapToInt(Line::width)
                .max()
                .orElseThrow();
        Header judged = judge(table);
        // A row ends in an empty field far more often than a header leaves a column without a name.
        Header header =
                judged == Header.ASSUMED && first.width() < Math.min(width, grid.usualWidth()) ? Header.ABSENT : judged;
        int fieldCount = Math.max(first.count(), grid.usualCount());
        return new CsvHeading(
                start == 0 ? 0 : (int) first.number() - 1,
                header,
                header == Header.ABSENT
                        ? CsvOutline.positionalNames(fieldCount)
                        : CsvHeader.padded(first.names(), width),
                fieldCount);
    }

    /** Spreadsheets fill a title's line up with delimiters. It is mostly empty, and a full line of names follows. */
    private static int paddedTitles(List<Line> lines, int usualWidth) {
        int count = (int) lines.stream()
                .limit(MAX_TITLES)
                .takeWhile(line -> 2 * line.filled() <= usualWidth)
                .count();
        if (count == 0 || count + 1 >= lines.size() || lines.get(count).width() < usualWidth) {
            return 0;
        }
        Header below = judge(lines.subList(count, lines.size()));
        // Over two columns, pandas writes such a line as the header of an index and its values.
        boolean mayBeHeader = usualWidth == 2 && lines.get(count - 1).width() == 2;
        return below == Header.PRESENT || (below == Header.ASSUMED && !mayBeHeader) ? count : 0;
    }

    /** Titles are what stands above an evident header, or failing that, what is far too short for a row. */
    private static int start(List<Line> lines, int usualWidth) {
        int widestAbove = 0;
        for (int at = 0; at < Math.min(lines.size(), MAX_TITLES); at++) {
            Line line = lines.get(at);
            boolean standsOut = line.width() > widestAbove
                    || (line.width() == widestAbove
                            && line.number() > lines.get(at - 1).number() + 1);
            if (standsOut && line.width() >= usualWidth && isEvidentHeader(lines.subList(at, lines.size()))) {
                return at;
            }
            widestAbove = Math.max(widestAbove, line.width());
        }
        int at = 0;
        while (at + 1 < lines.size() && isStub(lines.get(at), lines.subList(at + 1, lines.size()), usualWidth)) {
            at++;
        }
        return at;
    }

    private static boolean isEvidentHeader(List<Line> table) {
        return table.get(0).kinds().stream().noneMatch(ValueKind::isTyped) && judge(table) == Header.PRESENT;
    }

    /** A line that has all its fields is a row with empty ones, if its value could stand in the first column. */
    private static boolean isStub(Line line, List<Line> below, int usualWidth) {
        if (line.count() >= usualWidth && !isTyped(below, 0)) {
            return false;
        }
        boolean isShort = line.width() == 1 ? usualWidth > 1 : 2 * line.count() <= usualWidth;
        return isShort && !line.kind(0).isTyped();
    }

    /** Each column of typed values votes, by whether its first line is such a value too. */
    private static Header judge(List<Line> table) {
        Line first = table.get(0);
        List<Line> body = table.stream()
                .filter(line -> !line.values().equals(first.values()))
                .toList();
        int forNames = 0;
        int forValues = 0;
        for (int field = 0; field < first.width(); field++) {
            if (first.kind(field).isTyped()) {
                forValues += body.isEmpty() || isTyped(body, field) ? 1 : 0;
            } else if (!first.kind(field).isMissing() && isTyped(body, field)) {
                forNames++;
            }
        }
        if (forValues == 0) {
            return forNames > 0 ? Header.PRESENT : recurs(first, body) ? Header.ABSENT : Header.ASSUMED;
        }
        return forNames >= forValues || namesYears(first, body) ? Header.ASSUMED : Header.ABSENT;
    }

    private static boolean isTyped(List<Line> body, int field) {
        List<ValueKind> kinds = body.stream()
                .map(line -> line.kind(field))
                .filter(kind -> !kind.isMissing())
                .toList();
        return 2 * kinds.stream().filter(ValueKind::isTyped).count() > kinds.size();
    }

    /** A name is seldom also a value of its own column. */
    private static boolean recurs(Line first, List<Line> body) {
        return IntStream.range(0, first.width())
                .filter(field -> !first.kind(field).isMissing())
                .anyMatch(field -> body.stream()
                        .anyMatch(line -> field < line.width()
                                && line.values()
                                        .get(field)
                                        .equals(first.values().get(field))));
    }

    /** As in {@code country,2023,2024}, above numbers that are no years. */
    private static boolean namesYears(Line first, List<Line> body) {
        return !body.isEmpty()
                && first.kind(0) != ValueKind.INTEGER
                && IntStream.range(0, first.width())
                        .filter(field -> first.kind(field).isTyped())
                        .allMatch(
                                field -> isYear(first, field) && !body.stream().allMatch(line -> isYear(line, field)));
    }

    private static boolean isYear(Line line, int field) {
        return field < line.width() && YEAR.matcher(line.values().get(field)).matches();
    }
}
