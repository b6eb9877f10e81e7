package dev.highwater.console.setup;

import dev.highwater.model.Failure;
import dev.highwater.model.Guard;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link StartedRefresh} stands.
 *
 * @param current whether the form still asks for what was tried
 */
record RefreshOutcome(Refresh refresh, List<Guard> lifted, boolean current) {

    public Refresh.TableResult result() {
        return refresh.tables().get(0);
    }

    public boolean isActive() {
        return refresh.status().isActive();
    }

    public boolean isSaving() {
        return isActive() && !refresh.dryRun();
    }

    boolean isSaved() {
        return hasSucceeded() && !refresh.dryRun();
    }

    public boolean hasSucceeded() {
        return refresh.status() == RefreshStatus.SUCCEEDED;
    }

    /** The guard that stopped it, if one did. */
    public @Nullable Guard guard() {
        Failure error = result().error();
        return Guard.ON_FILES.stream()
                .filter(guard ->
                        error != null && guard.name().equals(error.code().name()))
                .findFirst()
                .orElse(null);
    }

    /** A guard can be lifted only once it has stopped this very request, so that its reason has been shown. */
    public List<Guard> liftable() {
        return current
                ? Stream.concat(lifted.stream(), Stream.ofNullable(guard()))
                        .filter(Guard.ON_FILES::contains)
                        .distinct()
                        .toList()
                : List.of();
    }
}
