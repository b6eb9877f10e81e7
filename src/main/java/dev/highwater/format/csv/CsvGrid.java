package dev.highwater.format.csv;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.format.infer.ValueClassifier;
import dev.highwater.format.infer.ValueKind;
import dev.highwater.format.text.BlockPart;
import dev.highwater.model.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first records of a file as one syntax splits them, without the empty ones. */
record CsvGrid(CsvSyntax syntax, List<Line> lines) {

    static final Comparator<CsvGrid> LIKELIHOOD = Comparator.comparingLong(CsvGrid::agreement)
            .thenComparingDouble(CsvGrid::typedShare)
            .thenComparingInt(CsvGrid::usualCount);

    private static final int MAX_RECORDS = 200;

    /**
     * A record.
     *
     * @param values up to the last that is not empty
     * @param names the values as a header would give them
     * @param count of all fields
     * @param faulty whether a quote is out of place
     */
    record Line(
            long number,
            List<String> values,
            List<String> names,
            List<ValueKind> kinds,
            int count,
            int quotedCount,
            boolean faulty) {

        ValueKind kind(int field) {
            return field < kinds.size() ? kinds.get(field) : ValueKind.BLANK;
        }

        int width() {
            return names.size();
        }

        long filled() {
            return values.stream().filter(value -> !value.isBlank()).count();
        }
    }

    static CsvGrid of(CsvBlock head, CsvSyntax syntax, Limits limits) {
        List<Line> lines = new ArrayList<>();
        ValueClassifier classifier = new ValueClassifier();
        CsvTokenizer record = head.tokenize(syntax, limits, head.from());
        boolean mayGoOn = head.to() - head.from() >= BlockPart.USUAL_BYTES;
        for (long number = head.firstLine(); lines.size() < MAX_RECORDS && record.next(); number += record.lines()) {
            boolean cutOff = mayGoOn && record.position() == head.to() && !lines.isEmpty();
            List<String> names = CsvHeader.names(record);
            if (!cutOff && !names.isEmpty()) {
                List<String> values = record.values();
                lines.add(new Line(
                        number,
                        values,
                        names,
                        values.stream().map(classifier::kindOf).toList(),
                        record.count(),
                        (int) IntStream.range(0, values.size())
                                .filter(record::isQuoted)
                                .count(),
                        record.fieldWithTail() != CsvTokenizer.NONE || record.unclosedQuote() != CsvTokenizer.NONE));
            }
        }
        return new CsvGrid(syntax, lines);
    }

    /** How many records have the usual number of fields; 0 where the delimiter is just a character of some values. */
    long agreement() {
        int usual = usualCount();
        long agreeing = lines.stream()
                .filter(line -> line.count() == usual && !line.faulty())
                .count();
        long fromFirstSplit =
                lines.stream().dropWhile(line -> line.count() == 1).count();
        boolean isTable = fromFirstSplit == lines.size() || (agreeing > 1 && 2 * agreeing > fromFirstSplit);
        return usual > 1 && isTable ? agreeing : 0;
    }

    /** The most frequent number of fields among the records that are split at all. */
    int usualCount() {
        return mostFrequent(lines.stream().map(Line::count).filter(count -> count > 1));
    }

    /** The same without the empty fields at the end. */
    int usualWidth() {
        return mostFrequent(lines.stream().map(Line::width).filter(width -> width > 1));
    }

    boolean isRegular() {
        return lines.size() > 1 && agreement() == lines.size();
    }

    boolean isOneColumn() {
        return lines.stream().allMatch(line -> line.count() == 1 && !line.faulty());
    }

    /** Whether most records have quotes, and all of them where they belong. */
    boolean isQuotedCleanly() {
        return faultCount() == 0 && 2 * quotedCount() > lines.size();
    }

    long quotedCount() {
        return lines.stream().filter(line -> line.quotedCount() > 0).count();
    }

    long faultCount() {
        return lines.stream().filter(Line::faulty).count();
    }

    /** Whether every column that is mostly typed is so in all lines below the first. */
    boolean keepsItsTypes() {
        return IntStream.range(0, usualWidth()).allMatch(field -> {
            List<ValueKind> kinds = lines.stream()
                    .skip(1)
                    .map(line -> line.kind(field))
                    .filter(kind -> !kind.isMissing())
                    .toList();
            long typed = kinds.stream().filter(ValueKind::isTyped).count();
            return typed == kinds.size() || 3 * typed < kinds.size();
        });
    }

    double typedShare() {
        return lines.stream()
                .flatMap(line -> line.kinds().stream())
                .mapToInt(kind -> kind.isTyped() ? 1 : 0)
                .average()
                .orElse(0);
    }

    private static int mostFrequent(Stream<Integer> numbers) {
        return numbers.collect(groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }
}
