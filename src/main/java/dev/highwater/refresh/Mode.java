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
        return guard == Guard.MASS_DELETE ? changesRows() : rederives();
    }

    /** Whether it derives rows again from the files. It can then lose any, so it has every guard, and must name its tables. */
    boolean rederives() {
        return switch (this) {
            case FULL, RECOMPUTE -> true;
            case INCREMENTAL, VERIFY, ERASE -> false;
        };
    }
}
