package dev.highwater.format.expression;

import static java.util.stream.Collectors.joining;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What {@code extract} takes of a date or a time, and what {@code date_trunc} cuts it to. */
enum TimeField {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    ISOYEAR,
    DOY,
    DOW,
    ISODOW,
    EPOCH;

    static final Set<TimeField> UNITS = EnumSet.range(YEAR, SECOND);
    static final Set<TimeField> OF_CLOCK = EnumSet.range(HOUR, SECOND);

    static SqlType<TimeField> setting(Set<TimeField> allowed) {
        return SqlType.setting(
                "field",
                name -> allowed.stream()
                        .filter(field -> field.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new BadValue("names the field %s, where it needs one of %s"
                                .formatted(
                                        Excerpt.quoted(name),
                                        allowed.stream()
                                                .map(field -> field.name().toLowerCase(Locale.ROOT))
                                                .collect(joining(", "))))));
    }

    /** The epoch is that of a clock in UTC. */
    BigDecimal of(LocalDateTime clock) {
        long whole = switch (this) {
            case YEAR -> clock.getYear();
            case QUARTER -> clock.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> clock.getMonthValue();
            case WEEK -> clock.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> clock.getDayOfMonth();
            case HOUR -> clock.getHour();
            case MINUTE -> clock.getMinute();
            case SECOND -> clock.getSecond();
            case ISOYEAR -> clock.get(IsoFields.WEEK_BASED_YEAR);
            case DOY -> clock.getDayOfYear();
            case DOW -> clock.getDayOfWeek().getValue() % 7;
            case ISODOW -> clock.getDayOfWeek().getValue();
            case EPOCH -> clock.toEpochSecond(ZoneOffset.UTC);
        };
        return this == SECOND || this == EPOCH
                ? BigDecimal.valueOf(whole).add(BigDecimal.valueOf(clock.getNano() / 1000, 6))
                : BigDecimal.valueOf(whole);
    }

    /** For {@code date_part}, rounded at the same steps as in PostgreSQL. */
    double doubleOf(LocalDateTime clock) {
        return switch (this) {
            case SECOND -> clock.getSecond() + clock.get(ChronoField.MICRO_OF_SECOND) / 1e6;
            case EPOCH -> of(clock).movePointRight(6).doubleValue() / 1e6;
            default -> of(clock).doubleValue();
        };
    }

    /** For one of the {@link #UNITS}. */
    LocalDateTime startOf(LocalDateTime clock) {
        LocalDateTime day = clock.truncatedTo(ChronoUnit.DAYS);
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case DAY -> day;
            case HOUR -> clock.truncatedTo(ChronoUnit.HOURS);
            case MINUTE -> clock.truncatedTo(ChronoUnit.MINUTES);
            case SECOND -> clock.truncatedTo(ChronoUnit.SECONDS);
            case ISOYEAR, DOY, DOW, ISODOW, EPOCH -> throw new IllegalStateException(this + " is no unit");
        };
    }
}
