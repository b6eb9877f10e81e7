package dev.highwater.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of how a table changes.
 *
 * @param loadedAt the name of the column that says when a row last changed
 * @param feedRetention null without a change feed
 * @param timeField what dates the records of a change log in its history
 */
public record Tracking(
        @Nullable String loadedAt,
        @Nullable Duration feedRetention,
        boolean history,
        @Nullable OrderField timeField) {
    public static final Tracking NONE = new Tracking(null, null, false, null);

    /** Whether its commits need a time of their own. */
    public boolean keepsAnything() {
        return !equals(NONE);
    }

    public boolean hasFeed() {
        return feedRetention != null;
    }
}
