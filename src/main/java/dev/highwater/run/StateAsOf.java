package dev.highwater.run;

import dev.highwater.model.Input;
import dev.highwater.store.ledger.AppliedHours;
import dev.highwater.store.ledger.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes out of a table's state the times that have not come yet, which a clock left that has since been set back. It may
 * as well be this clock that is wrong, so no hour that was applied is given up, and no file that was left out is let in.
 */
record StateAsOf(Instant now, Input input, AppliedHours hours) {

    /** Instances whose clocks differ by a moment can be in different hours. */
    private static final Duration NEXT_HOUR = Duration.ofHours(1);

    TableState from(TableState stored) {
        Instant cutoff = stored.cutoff();
        if (cutoff != null && isAhead(cutoff)) {
            cutoff = hours.earliestCutoffLike(cutoff).orElse(null);
        }
        Instant processed = stored.processedUntil();
        if (processed != null && isAhead(processed)) {
            // The dates of a change log's files may lie ahead, and none is given up whatever this says.
            Optional<Instant> applied = input.changeFields().isPresent()
                    ? Optional.empty()
                    : hours.last().map(input.period()::next);
            processed = Stream.concat(applied.stream(), Stream.ofNullable(cutoff))
                    .reduce(input.period().floor(now), (one, other) -> one.isAfter(other) ? one : other);
        }
        Instant listedAt = stored.fullyListedAt();
        Instant fileAt = stored.lastFileAt();
        return stored.withTimes(
                processed,
                cutoff,
                listedAt != null && listedAt.isAfter(now) ? null : listedAt,
                fileAt != null && fileAt.isAfter(now) ? now : fileAt);
    }

    private boolean isAhead(Instant hour) {
        return hour.isAfter(now.plus(NEXT_HOUR));
    }
}
