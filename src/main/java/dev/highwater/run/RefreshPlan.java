package dev.highwater.run;

import dev.highwater.load.LoadedFile;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.ledger.Stamp;

/** What a mode decides, in the order in which it is asked. From {@link #record} to {@link #conclude}, that is within the commit. */
interface RefreshPlan {

    /** Chooses the files, reads them, and readies the table for their rows. */
    StagedLoad load();

    /** Whether the plan brings the table to the state of the input that it has read. */
    default boolean advances() {
        return true;
    }

    /** Brings the ledger up to the files that were read, ahead of the comparison, whose ties it settles. */
    default void record(StagedLoad load, Stamp stamp) {
        load.record(LoadedFile::toEntry, stamp);
    }

    /** Holds the staged rows against the table, and fails where a guard stops the change. */
    TableChange compare(StagedLoad load);

    /** Stores what follows from a change that has been written. A dry run is not asked. */
    default void settle(TableChange change) {}

    Conclusion conclude(StagedLoad load, long rowCount);

    /** Stores the table's next state, and the warnings that stand. */
    default void save(TableWriter writer, Conclusion conclusion, StagedLoad load, TableChange change) {
        writer.save(conclusion, load, change);
    }

    default void afterCommit() {}
}
