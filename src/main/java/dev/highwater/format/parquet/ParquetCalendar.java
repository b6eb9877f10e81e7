package dev.highwater.format.parquet;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * How a file's writer counted time. Hive, and Spark before version 3 or in its legacy mode, count the days before October
 * 1582 in the Julian calendar. Read as any other file, their {@code 0001-01-01} would be a day in 1 BC.
 *
 * @param writerZone whose old offsets the writer took from {@link TimeZone}, when it turned date-times into instants
 * @param infiniteNanos whether the ends of the range of nanoseconds are infinities; in pandas they are times
 */
record ParquetCalendar(
        boolean julianDates, boolean julianTimestamps, boolean julianInt96, ZoneId writerZone, boolean infiniteNanos) {

    static final ParquetCalendar STANDARD = new ParquetCalendar(false, false, false, ZoneOffset.UTC, false);

    /** From 1900 on, old and new writers agree on the calendar and on every zone's offset. */
    private static final long AGREED_FROM_SECOND =
            Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();

    private static final Pattern JULIAN_DATES = Pattern.compile("[012]\\..*");
    private static final Pattern JULIAN_INT96 = Pattern.compile("([012]|3\\.0)\\..*");

    private static final String SPARK = "org.apache.spark.";
    private static final String HIVE_PROLEPTIC = "writer.date.proleptic";
    private static final String HIVE_ZONE = "writer.time.zone";

    static ParquetCalendar of(FileMetaData file) {
        if (note(file, SPARK + "version").isPresent()) {
            return ofSpark(file);
        }
        // Trino names a zone too, under a schema of another name.
        if (note(file, HIVE_PROLEPTIC).isPresent()
                || (note(file, HIVE_ZONE).isPresent()
                        && file.getSchema().get(0).getName().equals("hive_schema"))) {
            return ofHive(file);
        }
        if (note(file, SPARK + "sql.parquet.row.metadata").isPresent()) {
            return ofSpark(file);
        }
        return new ParquetCalendar(
                false,
                false,
                false,
                ZoneOffset.UTC,
                requireNonNullElse(file.getCreated_by(), "").startsWith("DuckDB"));
    }

    /** Up to 2.4.5 it does not name its version. */
    private static ParquetCalendar ofSpark(FileMetaData file) {
        String version = note(file, SPARK + "version").orElse("2.4.5");
        boolean julian = JULIAN_DATES.matcher(version).matches()
                || note(file, SPARK + "legacyDateTime").isPresent();
        return new ParquetCalendar(
                julian,
                julian,
                JULIAN_INT96.matcher(version).matches()
                        || note(file, SPARK + "legacyINT96").isPresent(),
                zone(file, SPARK + "timeZone"),
                false);
    }

    /** Its setting for the calendar concerns dates alone: INT96 is always Julian, and other timestamps never are. */
    private static ParquetCalendar ofHive(FileMetaData file) {
        boolean oldOffsets = note(file, "writer.zone.conversion.legacy")
                .filter("true"::equals)
                .isPresent();
        return new ParquetCalendar(
                note(file, HIVE_PROLEPTIC).filter("false"::equals).isPresent(),
                false,
                true,
                oldOffsets ? zone(file, HIVE_ZONE) : ZoneOffset.UTC,
                false);
    }

    long day(long stored) {
        return julianDates ? rebase(stored * SECONDS_PER_DAY, ZoneOffset.UTC) / SECONDS_PER_DAY : stored;
    }

    long second(long stored) {
        return julianTimestamps ? rebase(stored, writerZone) : stored;
    }

    long int96Second(long stored) {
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

    private static ZoneId zone(FileMetaData file, String key) {
        return note(file, key).map(id -> TimeZone.getTimeZone(id).toZoneId()).orElse(ZoneOffset.UTC);
    }

    private static Optional<String> note(FileMetaData file, String key) {
        return requireNonNullElse(file.getKey_value_metadata(), List.<KeyValue>of()).stream()
                .filter(note -> note.getKey().equals(key))
                .map(note -> requireNonNullElse(note.getValue(), ""))
                .findFirst();
    }
}
