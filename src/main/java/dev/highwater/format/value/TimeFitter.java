package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.highwater.model.Row;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/** Spells a time of day as PostgreSQL does. So equal times have equal texts, and the texts sort as the times do. */
final class TimeFitter implements Fitter {

    private static final String END_OF_DAY = "24:00:00";

    private final boolean refusesOffsets;
    private final Cursor cursor = new Cursor();
    private final Moment moment = new Moment();
    private final TimeText time = new TimeText(cursor, moment);

    TimeFitter(boolean refusesOffsets) {
        this.refusesOffsets = refusesOffsets;
    }

    @Override
    public void fit(Row row, int slot) {
        byte[] text = row.buffer(slot);
        int end = row.offset(slot) + row.length(slot);
        int from = Utf8.trimStart(text, row.offset(slot), end);
        int to = Utf8.trimEnd(text, from, end);
        if (from == to) {
            throw new BadValue(
                    "is not a time of day; if it means null, give the column the transforms trim and emptyToNull");
        }
        // Bare digits are more likely a count of some unit than hours and minutes.
        boolean hasColon = to - from > 2 && (text[from + 1] == ':' || text[from + 2] == ':');
        cursor.reset(text, from, to);
        moment.clear();
        if (!hasColon || !time.readAlone() || isPastMidnight()) {
            throw new BadValue(
                    "is not a time of day such as 14:30:00; leave out the column's storeAs to keep it as text");
        }
        byte[] spelled = spell(moment.clockSecond(refusesOffsets)).getBytes(US_ASCII);
        row.setBytes(slot, spelled, 0, spelled.length);
    }

    private boolean isPastMidnight() {
        return moment.clockSecond(false) == Moment.SECONDS_PER_DAY && moment.nano() > 0;
    }

    private String spell(long second) {
        return second == Moment.SECONDS_PER_DAY
                ? END_OF_DAY
                : DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.ofSecondOfDay(second).withNano(moment.nano()).truncatedTo(ChronoUnit.MICROS));
    }
}
