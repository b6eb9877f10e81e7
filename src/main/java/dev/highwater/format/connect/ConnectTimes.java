package dev.highwater.format.connect;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static dev.highwater.format.value.PostgresCalendar.END_DAY;
import static dev.highwater.format.value.PostgresCalendar.END_DAY_OF_TIMESTAMPS;
import static dev.highwater.format.value.PostgresCalendar.FIRST_DAY;

import dev.highwater.format.value.BadValue;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;

/** What Debezium's counts of time stand for. */
public final class ConnectTimes {

    /** PostgreSQL's JDBC driver gives the infinities as these, and Debezium passes them on in any unit. */
    private static final long JDBC_INFINITY = 9_223_372_036_825_200_000L;

    private static final long JDBC_MINUS_INFINITY = -9_223_372_036_832_400_000L;

    /** In the stream of changes. Both were once before the calendar's start, and the first was then corrected. */
    private static final long OLD_INFINITE_DAY = LocalDate.of(-5_877_611, 6, 21).toEpochDay();

    private static final long INFINITE_DAY = LocalDate.of(5_877_611, 6, 21).toEpochDay();
    private static final long MINUS_INFINITE_DAY = OLD_INFINITE_DAY + 1;

    /** In a snapshot: the driver's dates without their era, cut to 32 bits. The connector's zone moves them by a day. */
    private static final long SNAPSHOT_INFINITE_DAY =
            (int) LocalDate.of(292_278_994, 8, 17).toEpochDay();

    private static final long SNAPSHOT_MINUS_INFINITE_DAY =
            (int) LocalDate.of(292_269_055, 12, 3).toEpochDay();

    private ConnectTimes() {}

    /** 1 for infinity, -1 for minus infinity, and 0 for a count that is a date-time. */
    public static int infinityOfTimestamp(long count) {
        boolean infinite = count == Long.MAX_VALUE
                || count <= -Long.MAX_VALUE
                || count == JDBC_INFINITY
                || count == JDBC_MINUS_INFINITY;
        return infinite ? Long.signum(count) : 0;
    }

    /** The same for days since 1970. */
    public static int infinityOfDate(long day) {
        if (day == INFINITE_DAY || day == OLD_INFINITE_DAY || isNear(day, SNAPSHOT_INFINITE_DAY)) {
            return 1;
        }
        return day == MINUS_INFINITE_DAY || isNear(day, SNAPSHOT_MINUS_INFINITE_DAY) ? -1 : 0;
    }

    static long requireDate(long day) {
        return require(day, END_DAY);
    }

    static long requireDayOfTimestamp(long day) {
        return require(day, END_DAY_OF_TIMESTAMPS);
    }

    /** MySQL's times may be negative, or longer than a day. */
    static String time(long count, int perSecond) {
        long seconds = Math.abs(count / perSecond);
        String fraction = seconds(Math.abs(count % perSecond), perSecond).substring(1);
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d%s",
                count < 0 ? "-" : "",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60,
                fraction);
    }

    /** In ISO 8601, which PostgreSQL can cast to {@code interval}. */
    static String duration(long count, int perSecond) {
        long perDay = SECONDS_PER_DAY * perSecond;
        return "P" + count / perDay + "DT" + seconds(count % perDay, perSecond) + "S";
    }

    private static String seconds(long count, int perSecond) {
        return BigDecimal.valueOf(count)
                .divide(BigDecimal.valueOf(perSecond))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static boolean isNear(long day, long other) {
        return day >= other - 1 && day <= other + 1;
    }

    private static long require(long day, long end) {
        if (day < FIRST_DAY || day >= end) {
            throw new BadValue("is out of PostgreSQL's range of dates; declare the column as integer");
        }
        return day;
    }
}
