package dev.highwater.run;

/** A reading that has passed over rows which the table had cannot go on. The next one stages them all. */
public final class MustStageAll extends RuntimeException {

    MustStageAll() {
        super("The table's rows have to be compared one by one");
    }
}
