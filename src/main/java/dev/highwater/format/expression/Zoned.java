package dev.highwater.format.expression;

import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.Moment;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Goes between instants and the clocks of one time zone. */
record Zoned(ZoneId zone) {

    static final Zoned UTC = new Zoned(ZoneOffset.UTC);

    /** PostgreSQL takes an offset's sign the other way round, and a short name for one offset all year. */
    static Zoned named(String name) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.equalsIgnoreCase(name) && (id.contains("/") || id.equals("UTC")))
                .findFirst()
                .map(id -> new Zoned(ZoneId.of(id)))
                .orElseThrow(() -> Failures.wrongArgument(
                        "at time zone",
                        Excerpt.quoted(name) + ", which is neither UTC nor a place such as Europe/Berlin"));
    }

    LocalDateTime clockAt(Instant instant) {
        if (instant.equals(Instant.MAX) || instant.equals(Instant.MIN)) {
            return instant.getEpochSecond() > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offsetAt(instant));
    }

    Instant instantOf(LocalDateTime clock) {
        if (Times.isInfinite(clock.toLocalDate())) {
            return clock.getYear() > 0 ? Instant.MAX : Instant.MIN;
        }
        long second = Moment.toEpochSecond(clock.toEpochSecond(ZoneOffset.UTC), zone);
        return Instant.ofEpochSecond(second, clock.get(ChronoField.NANO_OF_SECOND));
    }

    /** A fixed offset would make its rules anew for each call. */
    ZoneOffset offsetAt(Instant instant) {
        return zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant);
    }
}
