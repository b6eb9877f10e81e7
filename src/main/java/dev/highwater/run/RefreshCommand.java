package dev.highwater.run;

import dev.highwater.input.HourWindow;
import dev.highwater.model.Guard;
import dev.highwater.model.Key;
import dev.highwater.model.Scope;
import dev.highwater.model.TableSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a refresh is asked to do to a table. */
public sealed interface RefreshCommand {

    /** Looks at the table and the lake, and fails if the one is in no state for this command. */
    RefreshPlan plan(Run run);

    /** The guards that the request has lifted. */
    default Set<Guard> allowed() {
        return Set.of();
    }

    /** A definition that is to come into force with the commit. */
    default @Nullable TableSpec edit() {
        return null;
    }

    /**
     * Applies what is new.
     *
     * @param lookback how far before {@code processedUntil} to look for late files; null to look at every hour
     */
    record Incremental(@Nullable Duration lookback, Set<Guard> allowed) implements RefreshCommand {
        @Override
        public RefreshPlan plan(Run run) {
            if (!run.wasLoaded() && !run.tableExists()) {
                return new FirstLoad(run, run.allHours());
            }
            run.requireTable();
            return switch (run.input().missingFile()) {
                case EXPIRED, KEPT, DELETED -> new IncrementalRefresh(run, lookback);
                case SUPERSEDED -> new SnapshotRefresh(run);
                case OUTDATED -> new ExportRefresh(run);
            };
        }
    }

    /**
     * Derives the whole table again.
     *
     * @param cutoff null keeps the stored one
     */
    record Full(
            @Nullable Instant cutoff,
            Set<Guard> allowed,
            @Nullable TableSpec edit) implements RefreshCommand {
        @Override
        public RefreshPlan plan(Run run) {
            HourWindow window = run.hoursFrom(cutoff);
            return run.tableExists() ? new FullRefresh(run, window) : new FirstLoad(run, window);
        }
    }

    record Recompute(Scope scope, Set<Guard> allowed) implements RefreshCommand {
        @Override
        public RefreshPlan plan(Run run) {
            run.requireTable();
            return new RecomputeRefresh(run, scope);
        }
    }

    /**
     * Counts how the table differs from what its applied files give.
     *
     * @param dryRun whether the table's status is to hear nothing of it
     */
    record Verify(boolean dryRun) implements RefreshCommand {
        @Override
        public RefreshPlan plan(Run run) {
            run.requireTable();
            return new VerifyRefresh(run, dryRun);
        }
    }

    /** Takes these keys out of the table and of all that is on record about it, and keeps them out. */
    record Erase(List<Key> keys) implements RefreshCommand {
        @Override
        public RefreshPlan plan(Run run) {
            return new EraseRefresh(run, keys);
        }

        @Override
        public Set<Guard> allowed() {
            return Set.of(Guard.MASS_DELETE);
        }
    }
}
