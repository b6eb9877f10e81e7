package dev.highwater.format;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Literals;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the bounds of a lake's values into bounds of what a column makes of them. Each is the only value of its row, or null for none. */
record DeclaredBounds(Column column, ZoneId zone) {

    /** Before it, the reader shifts the values of writers with another calendar. */
    private static final LocalDate CALENDARS_AGREE = LocalDate.of(1900, 1, 2);

    /** No zone is further than a day from UTC, so a change of offset beyond this cannot concern a time. */
    private static final Duration NEARBY = Duration.ofDays(2);

    private static final byte AFTER_ALL_OF_UTF_8 = (byte) 0xFF;

    @Nullable
    Row lower(ColumnFact.Bounds bounds) {
        Row value = parse(bounds.lower());
        if (value != null && column.type() == ColumnType.DATETIME) {
            value.setInstant(0, value.epochSecond(0) - offsetsAround(value).getMax(), value.nano(0));
        }
        return value;
    }

    @Nullable
    Row upper(ColumnFact.Bounds bounds) {
        Row value = parse(bounds.upper());
        if (value != null && column.type() == ColumnType.DATETIME) {
            value.setInstant(0, value.epochSecond(0) - offsetsAround(value).getMin(), value.nano(0));
        } else if (value != null && column.type() == ColumnType.STRING) {
            byte[] extended =
                    Arrays.copyOfRange(value.buffer(0), value.offset(0), value.offset(0) + value.length(0) + 1);
            extended[extended.length - 1] = AFTER_ALL_OF_UTF_8;
            value.setBytes(0, extended, 0, extended.length);
        }
        return value;
    }

    private @Nullable Row parse(@Nullable String text) {
        if (text == null) {
            return null;
        }
        try {
            Row value = Literals.operand(column, text);
            return column.type().isTemporal() && !isModern(value) ? null : value;
        } catch (BadValue noBound) {
            return null;
        }
    }

    private boolean isModern(Row value) {
        long perDay = column.type() == ColumnType.DATE ? 1 : Duration.ofDays(1).toSeconds();
        return !value.isInfinite(0) && value.longValue(0) >= CALENDARS_AGREE.toEpochDay() * perDay;
    }

    /** Whatever the schema says, only a data file tells whether its times are in UTC or are read in the table's zone. */
    private IntSummaryStatistics offsetsAround(Row value) {
        Instant at = Instant.ofEpochSecond(value.epochSecond(0));
        return IntStream.of(0, offsetAt(at.minus(NEARBY)), offsetAt(at.plus(NEARBY)))
                .summaryStatistics();
    }

    private int offsetAt(Instant at) {
        return zone.getRules().getOffset(at).getTotalSeconds();
    }
}
