package dev.highwater.store.commit;

import dev.highwater.model.LedgerEntry;
import dev.highwater.model.StateTime;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that a commit has read, before anything is compared.
 *
 * @param table in the shape that it is to have
 * @param before the definition that has been in force
 * @param rebuilt whether the table has had rows, and is made again because it has gone
 * @param staging with every change, those that lose too; empty if nothing was to be read
 * @param files in the versions that were read
 */
public record Intake(
        Target table,
        TableSpec before,
        boolean rebuilt,
        List<LedgerEntry> files,
        Optional<Staging> staging,
        Optional<Copied> copied,
        States states) {

    /** The rows that a first load has copied straight into its table. */
    public record Copied(Target table, boolean holdsKeysOnce) {}

    /** Of an input that is a series of states: the time of the one that was read, and those before it that are new to the history. */
    public record States(Optional<StateTime> time, List<Earlier> earlier) {
        public static final States UNDATED = new States(Optional.empty(), List.of());
    }

    public record Earlier(Instant at, Sql rows) {}
}
