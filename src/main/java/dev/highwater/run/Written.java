package dev.highwater.run;

import dev.highwater.store.Effect;
import dev.highwater.store.TableState;

/** What a commit has done to a table's rows, and how many there are now. */
record Written(Effect effect, long rowCount) {

    static Written onTopOf(TableState state, Effect effect) {
        return new Written(effect, state.rowCount() + effect.inserted() - effect.deleted());
    }
}
