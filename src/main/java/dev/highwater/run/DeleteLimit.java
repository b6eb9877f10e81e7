package dev.highwater.run;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Guard;
import dev.highwater.model.Policies;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.Difference;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Stops a change that would shrink a table by more than its {@code maxDeletePercent}, or without one warns of it. */
record DeleteLimit(Run run) {

    TableChange check(TableChange change) {
        long before = run.state().rowCount();
        long shrinkage = change.shrinkage(before);
        if (isLifted() || !exceeds(shrinkage, before)) {
            return change;
        }
        long lost =
                shrinkage - change.difference().map(Difference::explicitDeletes).orElse(0L);
        if (!exceeds(lost, before)) {
            return change;
        }
        // Rows that were added by hand are not in the count.
        long of = Math.max(before, lost);
        if (limit() != null) {
            throw Guard.MASS_DELETE.stop(
                    "The table would lose %d of its %d rows, which is more than maxDeletePercent (%s)"
                            .formatted(
                                    lost,
                                    of,
                                    BigDecimal.valueOf(limit())
                                            .stripTrailingZeros()
                                            .toPlainString()));
        }
        run.warn(Warning.of(
                Warning.Code.MASS_DELETE,
                "The table has lost %d of its %d rows in one refresh. Check the lake, and set maxDeletePercent to stop such a refresh"
                        .formatted(lost, of)));
        return change;
    }

    /** Whether a table that had so many rows before a loss has made up enough of it. */
    static boolean hasRecovered(long rowCount, long before) {
        return (before - rowCount) * 100 <= before * Policies.USUAL_MAX_DELETE_PERCENT;
    }

    /** Whether going from one number of rows to another would be stopped. */
    boolean stops(long before, long after) {
        return limit() != null && !isLifted() && exceeds(before - after, before);
    }

    private boolean isLifted() {
        return run.job().command().allowed().contains(Guard.MASS_DELETE);
    }

    private boolean exceeds(long lost, long before) {
        double percent = requireNonNullElse(limit(), (double) Policies.USUAL_MAX_DELETE_PERCENT);
        return lost > 0 && lost * 100.0 > percent * Math.max(before, lost);
    }

    private @Nullable Double limit() {
        return run.declared().policies().maxDeletePercent();
    }
}
