package dev.highwater.format.typed;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;

import dev.highwater.format.connect.ConnectTimes;
import dev.highwater.format.value.Moment;
import dev.highwater.model.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a file's writer counted time. Hive, and Spark before version 3 or in its legacy mode, count the days before October
 * 1582 in the Julian calendar. Read as any other file, their {@code 0001-01-01} would be a day in 1 BC.
 *
 * @param writerZone whose old offsets the writer took from {@link TimeZone}, when it turned date-times into instants
 * @param infiniteNanos whether the ends of the range of nanoseconds are infinities; in pandas they are times
 */
public record WriterCalendar(
        boolean julianDates, boolean julianTimestamps, boolean julianInt96, ZoneId writerZone, boolean infiniteNanos) {

    public static final WriterCalendar STANDARD = new WriterCalendar(false, false, false, ZoneOffset.UTC, false);

    /** From 1900 on, old and new writers agree on the calendar and on every zone's offset. */
    private static final long AGREED_FROM_SECOND =
            Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private static final Pattern JULIAN_DATES = Pattern.compile("[012]\\..*");
    private static final Pattern JULIAN_INT96 = Pattern.compile("([012]|3\\.0)\\..*");

    private static final String SPARK = "org.apache.spark.";
    private static final String HIVE_PROLEPTIC = "writer.date.proleptic";
    private static final String HIVE_ZONE = "writer.time.zone";

    /** What a file's writer has noted in it, under a key. */
    public interface Notes {
        Optional<String> get(String key);
    }

    /**
     * The calendar that the notes point to.
     *
     * @param schemaName the name of the schema's root
     * @param writer the name of the program, or empty
     */
    public static WriterCalendar of(Notes file, String schemaName, String writer) {
        if (file.get(SPARK + "version").isPresent()) {
            return ofSpark(file);
        }
        // Trino names a zone too, under a schema of another name.
        if (file.get(HIVE_PROLEPTIC).isPresent()
                || (file.get(HIVE_ZONE).isPresent() && schemaName.equals("hive_schema"))) {
            return ofHive(file);
        }
        if (file.get(SPARK + "sql.parquet.row.metadata").isPresent()) {
            return ofSpark(file);
        }
        return new WriterCalendar(false, false, false, ZoneOffset.UTC, writer.startsWith("DuckDB"));
    }

    /** Up to 2.4.5 it does not name its version. */
    private static WriterCalendar ofSpark(Notes file) {
        String version = file.get(SPARK + "version").orElse("2.4.5");
        boolean julian = JULIAN_DATES.matcher(version).matches()
                || file.get(SPARK + "legacyDateTime").isPresent();
        return new WriterCalendar(
                julian,
                julian,
                JULIAN_INT96.matcher(version).matches()
                        || file.get(SPARK + "legacyINT96").isPresent(),
                zone(file, SPARK + "timeZone"),
                false);
    }

    /** Its setting for the calendar concerns dates alone: INT96 is always Julian, and other timestamps never are. */
    private static WriterCalendar ofHive(Notes file) {
        boolean oldOffsets =
                file.get("writer.zone.conversion.legacy").filter("true"::equals).isPresent();
        return new WriterCalendar(
                file.get(HIVE_PROLEPTIC).filter("false"::equals).isPresent(),
                false,
                true,
                oldOffsets ? zone(file, HIVE_ZONE) : ZoneOffset.UTC,
                false);
    }

    /** Sets slot 0. Infinity is the highest number. Minus infinity is its negative in DuckDB, and the lowest in PostgreSQL. */
    public void setDate(Row row, long stored) {
        if (Math.abs(stored) >= Integer.MAX_VALUE) {
            row.setInfinite(0, stored > 0);
        } else {
            row.setLong(0, julianDates ? rebase(stored * SECONDS_PER_DAY, ZoneOffset.UTC) / SECONDS_PER_DAY : stored);
        }
    }

    /**
     * Sets slot 0.
     *
     * @param zone on whose wall clock the time is counted, or null for an instant
     */
    public void setTimestamp(Row row, long stored, long perSecond, @Nullable ZoneId zone) {
        boolean infinite = perSecond == NANOS_PER_SECOND
                ? infiniteNanos && (stored == Long.MAX_VALUE || stored <= -Long.MAX_VALUE)
                : ConnectTimes.infinityOfTimestamp(stored) != 0;
        if (infinite) {
            row.setInfinite(0, stored > 0);
            return;
        }
        long second = Math.floorDiv(stored, perSecond);
        int nano = (int) ((stored - second * perSecond) * (NANOS_PER_SECOND / perSecond));
        if (zone != null) {
            row.setInstant(0, Moment.toEpochSecond(second, zone), nano);
        } else {
            row.setInstant(0, julianTimestamps ? rebase(second, writerZone) : second, nano);
        }
    }

    public long int96Second(long stored) {
        return julianInt96 ? rebase(stored, writerZone) : stored;
    }

    private static long rebase(long second, ZoneId zone) {
        if (second >= AGREED_FROM_SECOND) {
            return second;
        }
        Calendar meant = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        meant.setTimeInMillis(second * 1000);
        int year = meant.get(Calendar.YEAR);
        return LocalDate.of(meant.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year, 1, 1)
                .plusMonths(meant.get(Calendar.MONTH))
                .plusDays(meant.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(meant.get(Calendar.HOUR_OF_DAY), meant.get(Calendar.MINUTE), meant.get(Calendar.SECOND))
                .atZone(zone)
                .toEpochSecond();
    }

    private static ZoneId zone(Notes file, String key) {
        return file.get(key).map(id -> TimeZone.getTimeZone(id).toZoneId()).orElse(ZoneOffset.UTC);
    }
}
