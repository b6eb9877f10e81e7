package dev.highwater.format.value;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;

import dev.highwater.model.WireName;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of {@code datePattern} that stand for a time written as a number. */
public enum TimeNumber implements WireName {
    EPOCH_SECONDS(1_000_000_000),
    EPOCH_MILLIS(1_000_000),
    EPOCH_MICROS(1_000),
    EPOCH_NANOS(1),
    EPOCH_DAYS(SECONDS_PER_DAY * 1_000_000_000),
    EXCEL_SERIAL(SECONDS_PER_DAY * 1_000_000_000);

    private final long nanos;

    TimeNumber(long nanos) {
        this.nanos = nanos;
    }

    public static Optional<TimeNumber> named(@Nullable String datePattern) {
        return Stream.of(values())
                .filter(each -> each.wireName().equals(datePattern))
                .findFirst();
    }

    /** The length of its unit. */
    long nanos() {
        return nanos;
    }

    /** Whether it counts from an instant, and not on a calendar that is the same in every zone. */
    boolean isInstant() {
        return this != EPOCH_DAYS && this != EXCEL_SERIAL;
    }
}
