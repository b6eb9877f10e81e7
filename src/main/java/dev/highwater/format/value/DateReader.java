package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date or a date-time. */
final class DateReader implements TypeReader {

    private static final int MAX_COUNT_BYTES = 32;
    private static final Pattern COUNT = Pattern.compile("-?\\d+([.,]\\d+)?");

    private final boolean hasTime;
    private final int slot;
    private final boolean keepsClock;
    private final Locality locality;
    private final FileHabits habits;
    private final @Nullable DatePattern pattern;
    private final DateText date = new DateText();
    private @Nullable Boolean dayFirst;

    DateReader(Column column, int slot, Locality locality, FileHabits habits) {
        this.hasTime = column.type() == ColumnType.DATETIME;
        this.slot = slot;
        this.keepsClock = column.isStoredAs(StoreAs.Scalar.TIMESTAMP);
        this.locality = locality;
        this.habits = habits;
        this.pattern = column.datePattern() == null ? null : new DatePattern(column.datePattern());
    }

    @Override
    public void read(byte[] text, int from, int to, Row row) {
        Moment moment = pattern == null ? readUnaided(text, from, to) : pattern.read(text, from, to);
        if (hasTime) {
            long second =
                    keepsClock ? moment.clockSecond(locality.refusesOffsets()) : moment.epochSecond(locality.zone());
            row.setInstant(slot, second, moment.nano());
        } else {
            row.setLong(slot, moment.toEpochDay());
        }
    }

    private Moment readUnaided(byte[] text, int from, int to) {
        if (!date.read(text, from, to)) {
            throw new BadValue("is not a %s; %s"
                    .formatted(
                            hasTime ? "date-time such as 2024-05-31T14:30:00Z" : "date such as 2024-05-31",
                            COUNT.matcher(new String(text, from, Math.min(to - from, MAX_COUNT_BYTES), ISO_8859_1))
                                            .matches()
                                    ? "for a count, set the column's datePattern to its unit, such as epochMillis or excelSerial"
                                    : "for another spelling, set the column's datePattern"));
        }
        return date.moment(date.order() == DateText.Order.OPEN && isDayFirst());
    }

    private boolean isDayFirst() {
        if (dayFirst == null) {
            dayFirst = habits.isDayFirst(slot);
        }
        return dayFirst;
    }
}
