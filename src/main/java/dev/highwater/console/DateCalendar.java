package dev.highwater.console;

import static dev.highwater.console.Periods.dayOf;
import static dev.highwater.console.Periods.startOf;

import dev.highwater.model.Grain;
import dev.highwater.model.Row;
import java.io.Reader;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Twelve months of a table's days, or twelve years of its longer periods. Each date is the start of a row. */
record DateCalendar(Periods periods, Grain grain, LocalDate last, LocalDate newest) implements Calendar {

    private static final int ROWS_SHOWN = 12;

    /** One more than the rows can hold, so the oldest that is read tells whether the table began before them. */
    private static final int MAX_PERIODS = ROWS_SHOWN * 31 + 1;

    static DateCalendar of(Reader reader, Instant newest, Instant lastFiles, @Nullable Instant until) {
        Grain grain = reader.input().period() == Grain.DAY ? Grain.MONTH : Grain.YEAR;
        // A lake that fell silent long ago opens at its last files.
        boolean isSilent =
                !dayOf(grain.floor(lastFiles)).plus(rows(grain, ROWS_SHOWN)).isAfter(dayOf(newest));
        Instant usual = isSilent ? lastFiles : newest;
        Instant last = grain.floor(until == null ? usual : Collections.min(List.of(until, newest)));
        return new DateCalendar(
                reader.before(grain.next(last), MAX_PERIODS), grain, dayOf(last), dayOf(grain.floor(newest)));
    }

    @Override
    public List<Row> rows() {
        return periods.rows(startOf(first()), startOf(last), grain);
    }

    @Override
    public List<String> columns() {
        if (periods.period() == Grain.DAY) {
            return IntStream.rangeClosed(1, 31).mapToObj(String::valueOf).toList();
        }
        return periods.period() == Grain.YEAR
                ? List.of("")
                : Stream.of(Month.values())
                        .map(month -> month.getDisplayName(TextStyle.SHORT, Locale.US))
                        .toList();
    }

    @Override
    public @Nullable LocalDate earlier() {
        return dayOf(periods.beginning()).isBefore(first()) ? first().minusDays(1) : null;
    }

    @Override
    public @Nullable LocalDate later() {
        return last.isBefore(newest) ? last.plus(rows(grain, ROWS_SHOWN)) : null;
    }

    private LocalDate first() {
        LocalDate first = Collections.max(
                List.of(last.minus(rows(grain, ROWS_SHOWN - 1)), dayOf(grain.floor(periods.beginning()))));
        return first.isAfter(last) ? last : first;
    }

    private static Period rows(Grain grain, int count) {
        return grain == Grain.MONTH ? Period.ofMonths(count) : Period.ofYears(count);
    }
}
