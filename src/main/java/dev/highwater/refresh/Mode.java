package dev.highwater.refresh;

import dev.highwater.model.Guard;
import dev.highwater.model.WireName;

public enum Mode implements WireName {
    INCREMENTAL,
    FULL,
    RECOMPUTE,
    VERIFY,
    ERASE;

    public boolean changesRows() {
        return switch (this) {
            case INCREMENTAL, FULL, RECOMPUTE, ERASE -> true;
            case VERIFY -> false;
        };
    }

    boolean meets(Guard guard) {
        return switch (guard) {
            case MASS_DELETE -> changesRows();
            case TARGET_EXISTS -> this == FULL;
            case EMPTY_SOURCE, HISTORY_MISSING, INCOMPLETE_SOURCE -> rederives();
        };
    }

    /** Whether it derives rows again from the files. It can then lose any, so it has the guards against that, and must name its tables. */
    boolean rederives() {
        return switch (this) {
            case FULL, RECOMPUTE -> true;
            case INCREMENTAL, VERIFY, ERASE -> false;
        };
    }
}
