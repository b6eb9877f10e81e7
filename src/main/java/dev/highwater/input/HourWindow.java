package dev.highwater.input;

import dev.highwater.model.Input;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The hours whose files a refresh looks at.
 *
 * @param from the first of them, or null for the first that exists
 * @param until the start of the open hour or day, which is not one of them; without end where files are read as they appear
 * @param countsEarlier whether the files of the hours before it are to be counted, which takes listing them
 * @param now the time by which files have settled
 */
public record HourWindow(@Nullable Instant from, Instant until, boolean countsEarlier, Instant now) {

    public static final HourWindow ALL = new HourWindow(null, Instant.MAX, false, Instant.MAX);

    /** All that the input has to read at this time. */
    public static HourWindow asOf(Input input, Instant now) {
        return endingAt(input, input.period().floor(now), now);
    }

    /** The same with the end of the last period given, which does not bound a change log. */
    public static HourWindow endingAt(Input input, Instant end, Instant now) {
        return new HourWindow(null, input.changeFields().isPresent() ? Instant.MAX : end, false, now);
    }

    public HourWindow startingAt(@Nullable Instant start) {
        return new HourWindow(start, until, countsEarlier, now);
    }

    public HourWindow withoutEnd() {
        return new HourWindow(from, Instant.MAX, countsEarlier, now);
    }

    public HourWindow countingEarlier() {
        return new HourWindow(from, until, true, now);
    }

    public boolean contains(Instant hour) {
        return !isEarlier(hour) && hour.isBefore(until);
    }

    public boolean isEarlier(Instant hour) {
        return from != null && hour.isBefore(from);
    }

    /** Whether no hour from this instant on is too early to be listed. */
    public boolean needsAllFrom(Instant start) {
        return countsEarlier || !isEarlier(start);
    }

    /** Whether the folder of a year, month, day or hour has to be listed. */
    public boolean needs(Instant start, Instant end) {
        return start.isBefore(until) && (countsEarlier || from == null || end.isAfter(from));
    }
}
