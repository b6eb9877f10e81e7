package dev.highwater.input.propose;

/**
 * How the times in one column behave from hour to hour.
 *
 * @param rises how often a row that came again, changed, had a later time; likewise {@code falls} and {@code stays}
 * @param followsHours whether the times of upserts lie near the hours of their folders
 */
public record Trend(int rises, int falls, int stays, boolean followsHours) {

    static final Trend UNKNOWN = new Trend(0, 0, 0, false);

    boolean isRising() {
        return rises > falls && rises >= stays;
    }

    boolean isFalling() {
        return falls > rises;
    }

    boolean isStuck() {
        return stays > rises + falls;
    }

    int misses() {
        return falls + stays;
    }
}
