package dev.highwater.store.commit;

import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;

/**
 * Writes something of its own in the commit of a table's rows, so that the two never disagree. Every bean of this type
 * takes part in every commit of every table. An exception rolls the commit back.
 */
public interface CommitParticipant {

    /** Whether {@link #staged} is to be called for this table. That keeps a first load from copying straight into it. */
    default boolean needsEveryChange(TableSpec table) {
        return false;
    }

    /**
     * Staging still holds every change that was read, those that lose too, and the ledger holds their files. A dry run and
     * a verify call this and nothing else, and take back what it writes.
     */
    default void staged(Session session, Staging staging) {}

    /**
     * The first that a participant hears of a live commit. The ledger holds the files that were read.
     *
     * @return who takes part in the rest of this commit, and may remember what it has seen
     */
    default CommitParticipant begin(Session session, Intake intake) {
        return this;
    }

    /** The rows that the change's {@link TableChange#difference} replaces still have their old values. */
    default void beforeWrite(Session session, TableChange change, Stamp stamp) {}

    /** The change's {@link TableChange#table} has its new rows, and may still have a hidden name. */
    void afterWrite(Session session, TableChange change, Stamp stamp);
}
