package dev.highwater.console;

import static dev.highwater.console.Periods.dayOf;
import static dev.highwater.console.Periods.startOf;

import dev.highwater.console.Periods.Kind;
import dev.highwater.model.Grain;
import dev.highwater.model.Row;
import java.io.Reader;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Two weeks of a table's hours, and the year around them by day. */
record HourCalendar(Periods hours, LocalDate lastDay, LocalDate endOfYear, LocalDate newestDay) implements Calendar {

    private static final int DAYS_SHOWN = 14;
    private static final int DAYS_OF_YEAR = 52 * 7;

    /** One more than the days can hold, so the oldest that is read tells whether the table began before them. */
    private static final int MAX_HOURS = (DAYS_OF_YEAR + DAYS_SHOWN) * 24 + 1;

    /** A day of the year, in the column of its week and the row of its weekday. */
    record Tile(LocalDate date, long week, int weekday, Kind kind, long changes, int shade, boolean shown) {}

    static HourCalendar of(Reader reader, Instant newestHour, Instant lastFiles, @Nullable Instant until) {
        LocalDate newest = dayOf(newestHour);
        // A lake that fell silent long ago opens at its last files, and not at two empty weeks.
        LocalDate usual = dayOf(lastFiles).plusDays(DAYS_SHOWN).isAfter(newest) ? newest : dayOf(lastFiles);
        LocalDate last = until == null ? usual : Collections.min(List.of(dayOf(until), newest));
        LocalDate endOfYear = newest.minusDays(ChronoUnit.DAYS.between(last, newest) / DAYS_OF_YEAR * DAYS_OF_YEAR);
        return new HourCalendar(reader.before(startOf(endOfYear.plusDays(1)), MAX_HOURS), last, endOfYear, newest);
    }

    @Override
    public List<Row> rows() {
        return hours.rows(startOf(firstDay()), startOf(lastDay), Grain.DAY);
    }

    @Override
    public List<String> columns() {
        return IntStream.range(0, 24)
                .mapToObj(hour -> String.format(Locale.ROOT, "%02d", hour))
                .toList();
    }

    @Override
    public List<Tile> year() {
        if (earlier() == null && later() == null) {
            return List.of();
        }
        List<LocalDate> dates = endOfYear
                .minusDays(DAYS_OF_YEAR - 1)
                .datesUntil(endOfYear.plusDays(1))
                .toList();
        LocalDate monday = dates.get(0).with(DayOfWeek.MONDAY);
        long most = dates.stream().mapToLong(hours::changesOn).max().orElse(0);
        return dates.stream().map(date -> tile(date, monday, most)).toList();
    }

    @Override
    public @Nullable LocalDate earlier() {
        return dayOf(hours.beginning()).isBefore(firstDay()) ? firstDay().minusDays(1) : null;
    }

    @Override
    public @Nullable LocalDate later() {
        return lastDay.isBefore(newestDay) ? lastDay.plusDays(DAYS_SHOWN) : null;
    }

    private LocalDate firstDay() {
        LocalDate first = Collections.max(List.of(lastDay.minusDays(DAYS_SHOWN - 1), dayOf(hours.beginning())));
        return first.isAfter(lastDay) ? lastDay : first;
    }

    private Tile tile(LocalDate date, LocalDate monday, long most) {
        Kind kind = hours.kindOf(date);
        long changes = hours.changesOn(date);
        boolean shown = !date.isBefore(firstDay()) && !date.isAfter(lastDay);
        return new Tile(
                date,
                ChronoUnit.WEEKS.between(monday, date),
                date.getDayOfWeek().getValue() - 1,
                kind,
                changes,
                Periods.shade(kind, changes, most),
                shown);
    }
}
