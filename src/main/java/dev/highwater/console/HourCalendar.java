package dev.highwater.console;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.refresh.SourceStatus.TableStatus;
import dev.highwater.store.TableRecords;
import dev.highwater.web.PageRequest;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two weeks of a table's hours, and the year around them by day. */
final class HourCalendar {

    private static final int DAYS_SHOWN = 14;
    private static final int DAYS_OF_YEAR = 52 * 7;
    private static final int SHADES = 4;

    /** One more than the days can hold, so the oldest that is read tells whether the table began before them. */
    private static final int MAX_HOURS = (DAYS_OF_YEAR + DAYS_SHOWN) * 24 + 1;

    enum Kind {
        CHANGES,
        /** Processed, and no file was there. */
        GAP,
        BEFORE_CUTOFF,
        BEFORE_FIRST_FILE,
        NOT_PROCESSED_YET
    }

    /** @param shade from 1 for the fewest changes; 0 without files */
    record Cell(Instant at, Kind kind, TableRecords.@Nullable Hour files, long changes, int shade, boolean cutoff) {}

    record Day(LocalDate date, List<Cell> hours, long changes) {}

    /** A day of the year, in the column of its week and the row of its weekday. */
    record Tile(LocalDate date, long week, int weekday, Kind kind, long changes, int shade, boolean shown) {}

    private final NavigableMap<Instant, TableRecords.Hour> hours = new TreeMap<>();
    private final Instant processedUntil;
    private final @Nullable Instant cutoff;
    private final LocalDate newestDay;
    private final LocalDate lastDay;
    private final LocalDate endOfYear;

    private HourCalendar(TableStatus table, Instant processedUntil, @Nullable Instant until) {
        this.processedUntil = processedUntil;
        cutoff = table.processIncrementalFrom();
        newestDay = dayOf(processedUntil);
        // A lake that fell silent long ago opens at its last files, and not at two empty weeks.
        LocalDate lastFiles = dayOf(requireNonNullElse(table.latestDataHour(), processedUntil));
        LocalDate wanted = until != null
                ? dayOf(until)
                : lastFiles.plusDays(DAYS_SHOWN).isAfter(newestDay) ? newestDay : lastFiles;
        lastDay = wanted.isAfter(newestDay) ? newestDay : wanted;
        endOfYear = newestDay.minusDays(ChronoUnit.DAYS.between(lastDay, newestDay) / DAYS_OF_YEAR * DAYS_OF_YEAR);
    }

    /** Null for a table that has not been loaded. */
    static @Nullable HourCalendar of(
            TableStatus table, @Nullable Instant until, Function<PageRequest, List<TableRecords.Hour>> read) {
        if (table.processedUntil() == null) {
            return null;
        }
        HourCalendar calendar = new HourCalendar(table, table.processedUntil(), until);
        String end = startOf(calendar.endOfYear.plusDays(1)).toString();
        read.apply(new PageRequest(MAX_HOURS, List.of(end))).forEach(hour -> calendar.hours.put(hour.hour(), hour));
        return calendar;
    }

    /** Newest first. */
    public List<Day> days() {
        long most = hoursOf(firstDay(), lastDay)
                .mapToLong(HourCalendar::changes)
                .max()
                .orElse(0);
        return firstDay()
                .datesUntil(lastDay.plusDays(1))
                .sorted(Comparator.reverseOrder())
                .map(date -> new Day(
                        date,
                        IntStream.range(0, 24)
                                .mapToObj(hour -> cell(startOf(date).plus(hour, ChronoUnit.HOURS), most))
                                .toList(),
                        changesOn(date)))
                .toList();
    }

    /** Empty if the hours show all that there is. */
    public List<Tile> year() {
        if (earlier() == null && later() == null) {
            return List.of();
        }
        LocalDate first = endOfYear.minusDays(DAYS_OF_YEAR - 1);
        LocalDate monday = first.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
        long most = first.datesUntil(endOfYear.plusDays(1))
                .mapToLong(this::changesOn)
                .max()
                .orElse(0);
        return first.datesUntil(endOfYear.plusDays(1))
                .map(date -> tile(date, monday, most))
                .toList();
    }

    public @Nullable LocalDate earlier() {
        return dayOf(beginning()).isBefore(firstDay()) ? firstDay().minusDays(1) : null;
    }

    public @Nullable LocalDate later() {
        return lastDay.isBefore(newestDay) ? lastDay.plusDays(DAYS_SHOWN) : null;
    }

    private LocalDate firstDay() {
        LocalDate first = Collections.max(List.of(lastDay.minusDays(DAYS_SHOWN - 1), dayOf(beginning())));
        return first.isAfter(lastDay) ? lastDay : first;
    }

    /** The first hour that is worth showing: the first with files, or the last that the cutoff leaves out. */
    private Instant beginning() {
        return cutoff != null ? cutoff.minus(1, ChronoUnit.HOURS) : hours.isEmpty() ? processedUntil : hours.firstKey();
    }

    private Cell cell(Instant at, long most) {
        TableRecords.Hour files = hours.get(at);
        Kind kind = kindOf(at, files != null);
        long changes = files == null ? 0 : changes(files);
        return new Cell(at, kind, files, changes, shade(kind, changes, most), at.equals(cutoff));
    }

    private Tile tile(LocalDate date, LocalDate monday, long most) {
        Instant lastHour = startOf(date).plus(23, ChronoUnit.HOURS);
        Kind kind = kindOf(lastHour, hoursOf(date, date).findAny().isPresent());
        long changes = changesOn(date);
        return new Tile(
                date,
                ChronoUnit.WEEKS.between(monday, date),
                date.getDayOfWeek().ordinal(),
                kind,
                changes,
                shade(kind, changes, most),
                !date.isBefore(firstDay()) && !date.isAfter(lastDay));
    }

    private Kind kindOf(Instant at, boolean hasFiles) {
        if (cutoff != null && at.isBefore(cutoff)) {
            return Kind.BEFORE_CUTOFF;
        } else if (hasFiles) {
            return Kind.CHANGES;
        } else if (!at.isBefore(processedUntil)) {
            return Kind.NOT_PROCESSED_YET;
        }
        return at.isBefore(beginning()) ? Kind.BEFORE_FIRST_FILE : Kind.GAP;
    }

    private long changesOn(LocalDate date) {
        return hoursOf(date, date).mapToLong(HourCalendar::changes).sum();
    }

    private Stream<TableRecords.Hour> hoursOf(LocalDate first, LocalDate last) {
        return hours.subMap(startOf(first), startOf(last.plusDays(1))).values().stream();
    }

    private static int shade(Kind kind, long changes, long most) {
        return kind == Kind.CHANGES ? Math.max(1, (int) Math.ceil((double) SHADES * changes / Math.max(1, most))) : 0;
    }

    private static long changes(TableRecords.Hour hour) {
        return hour.upserts() + hour.deletes();
    }

    private static LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, UTC);
    }

    private static Instant startOf(LocalDate date) {
        return date.atStartOfDay(UTC).toInstant();
    }
}
