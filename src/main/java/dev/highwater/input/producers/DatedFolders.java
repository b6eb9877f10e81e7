package dev.highwater.input.producers;

import dev.highwater.model.PathPattern;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the part of a pattern that stands for the partitions of a log, and binds their date as {@code at}. */
final class DatedFolders {

    static final String ANY = "{**}/";

    static final List<String> YEAR_FIRST = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");

    private static final Pattern OTHER_VALUE = Pattern.compile(
            "(?i)(?<![^/])((?!(?:year|month|day|hour|minute|dt|ds|date|ymd|yyyy|mm|dd|hh)=)[^/=]+=)(?!\\d{4}-\\d\\d)[^/]+");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private DatedFolders() {}

    /**
     * Empty if the folders have several shapes, or numbers that are no date.
     *
     * @param orders those in which the producer may write the parts of a date
     */
    static Optional<String> patternOf(List<String> partitions, List<List<String>> orders) {
        List<String> dated = partitions.stream()
                .map(path -> OTHER_VALUE.matcher(PathPattern.literal(path)).replaceAll("$1{*}"))
                .toList();
        if (dated.stream()
                        .map(path -> DIGITS.matcher(path).replaceAll("0"))
                        .distinct()
                        .count()
                != 1) {
            return Optional.empty();
        }
        return orders.stream()
                .flatMap(order -> spell(dated, order).stream())
                .filter(pattern -> pattern.isEmpty() || fits(pattern, partitions))
                .findFirst();
    }

    private static Optional<String> spell(List<String> paths, List<String> order) {
        List<List<String>> runs = paths.stream()
                .map(path ->
                        DIGITS.matcher(path).results().map(MatchResult::group).toList())
                .toList();
        Deque<String> parts = new ArrayDeque<>(order);
        StringBuilder pattern = new StringBuilder();
        Matcher digits = DIGITS.matcher(paths.get(0));
        // Only a leading zero shows that the writer pads. Otherwise 12 may be followed by 1.
        boolean isPadded = runs.stream().flatMap(List::stream).anyMatch(run -> run.matches("0\\d"))
                && runs.stream().flatMap(List::stream).noneMatch(run -> run.length() == 1);
        while (digits.find()) {
            int width = Math.max(2, digits.group().length());
            digits.appendReplacement(pattern, "");
            for (int left = width; left > 0; ) {
                String part = parts.poll();
                if (part == null || part.length() > left) {
                    return Optional.empty();
                }
                left -= part.length();
                pattern.append("{at:%s}".formatted(width == 2 && !isPadded ? part.substring(1) : part));
            }
        }
        return Optional.of(digits.appendTail(pattern).toString());
    }

    private static boolean fits(String text, List<String> partitions) {
        PathPattern pattern = new PathPattern(text);
        try {
            return partitions.stream()
                    .allMatch(path -> pattern.match(path)
                            .filter(values -> values.stream()
                                    .allMatch(
                                            date -> String.valueOf(date.text()).matches("(19|20)\\d\\d-.*")))
                            .isPresent());
        } catch (DateTimeException noSuchDay) {
            return false;
        }
    }
}
