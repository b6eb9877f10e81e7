package dev.highwater.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.DatePattern;
import dev.highwater.format.value.DateText.Order;
import dev.highwater.model.ColumnType;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the type of a column of dates, and a pattern that fixes the order of day and month for later files. */
final class DateInference {

    private static final List<String> TIMES = List.of(
            "",
            " HH:mm:ss",
            " HH:mm",
            " hh:mm:ss a",
            " hh:mm a",
            " HH:mm:ss.SSS",
            " HH:mm:ss XXX",
            " hh:mm:ss a XXX",
            "[[,] HH:mm[:ss][.SSSSSSSSS][.SSSSSSS][.SSSSSS][.SSS][.SS][.S]]",
            "[[,] hh:mm[:ss][.SSS] a]");

    private DateInference() {}

    static TypeGuess guess(ValueProfile column) {
        ColumnType type = column.has(ValueKind.DATETIME) ? ColumnType.DATETIME : ColumnType.DATE;
        String zone = column.hasZonelessTime()
                ? "Its times have no offset, and are read as UTC. If they are local, set the table's timeZone"
                : null;
        boolean dayFirst = column.shows(Order.DAY_FIRST);
        if (dayFirst != column.shows(Order.MONTH_FIRST)) {
            return new TypeGuess(type, patternOf(column, dayFirst).orElse(null), zone);
        }
        if (!dayFirst && !column.shows(Order.OPEN)) {
            return new TypeGuess(type, null, zone);
        }
        TypeGuess.OpenDates open = new TypeGuess.OpenDates(
                type,
                patternOf(column, true).orElse("dd/MM/yyyy"),
                patternOf(column, false).orElse("MM/dd/yyyy"));
        return new TypeGuess(
                ColumnType.STRING,
                null,
                "%s, so it is kept as text. To read it, make it a %s with the datePattern %s or %s"
                        .formatted(
                                dayFirst
                                        ? "Some of its dates start with the day and some with the month"
                                        : "Its dates may start with the day or with the month",
                                type.wireName(),
                                open.dayFirst(),
                                open.monthFirst()),
                open);
    }

    private static Optional<String> patternOf(ValueProfile column, boolean dayFirst) {
        return Stream.of("/", ".", "-")
                .map(separator -> (dayFirst ? "dd/MM/yyyy" : "MM/dd/yyyy").replace("/", separator))
                .flatMap(date -> TIMES.stream().map(time -> date + time))
                .filter(pattern -> readsAll(new DatePattern(pattern), column.dates()))
                .findFirst();
    }

    private static boolean readsAll(DatePattern pattern, Collection<String> values) {
        try {
            for (String value : values) {
                byte[] text = value.getBytes(UTF_8);
                pattern.read(text, 0, text.length);
            }
            return true;
        } catch (BadValue otherSpelling) {
            return false;
        }
    }
}
