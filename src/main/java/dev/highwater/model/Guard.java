package dev.highwater.model;

import java.util.List;

/** A check that stops a refresh from losing rows, unless the request lifts it. */
public enum Guard {
    EMPTY_SOURCE,
    HISTORY_MISSING,
    INCOMPLETE_SOURCE,
    /** The only one that an incremental refresh meets too. */
    MASS_DELETE,
    /** Lifting it lets a full refresh take over the table that a deleted definition has left behind. */
    TARGET_EXISTS;

    /** Those that look at the files, as opposed to the table's owner. */
    public static final List<Guard> ON_FILES = List.of(EMPTY_SOURCE, HISTORY_MISSING, INCOMPLETE_SOURCE, MASS_DELETE);

    public HighwaterException stop(String reason) {
        return new HighwaterException(
                ErrorCode.valueOf(name()),
                "%s. Nothing was changed. To go ahead regardless, send \"allow\": [\"%s\"]".formatted(reason, name()));
    }
}
