package dev.highwater.run;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** All that a refresh does to a table in a way that lasts. A plan asks the same of it, whether the run is live or dry. */
interface TableWriter {

    record Written(TableChange change, long rowCount) {}

    /** Creates the table under its hidden name, in a transaction of its own. */
    void create(NewTable table);

    /** Whether the files of a first load may go straight into such a table. The answer can change during a run. */
    boolean copiesInto(TableSpec table);

    /** Completes a new table from staged changes that hold each key once, and counts its rows. */
    long fill(NewTable table);

    /**
     * Gives the present table the columns of this shape that it lacks, in a transaction of its own.
     *
     * @param requireRefillable is shown those columns first, and may refuse
     */
    void addColumns(TableSpec shape, Consumer<List<Column>> requireRefillable);

    void addPartitions(Target table, Set<Instant> periods);

    /** Gives the present table one if a publication needs it, in a transaction of its own. */
    void addReplicaIdentity();

    /** Gives the present table back what it has lost of its bookkeeping, within a commit that derives every row again. */
    void restoreBookkeeping();

    /** The staging, with its table as the added columns leave it. */
    Staging comparable(Staging staging);

    /** The staging, with its table in the types and under the key that it is to have. */
    Staging reshaped(Staging staging, Reshape reshape);

    /** Takes the plan from its ledger to its change, within the commit. */
    Written write(RefreshPlan plan, StagedLoad load, Stamp stamp);

    /** Stores the table's next state and its standing warnings, within the commit. */
    void save(Conclusion conclusion, StagedLoad load, TableChange change);

    /** Moves the table to where an edit has it, within the commit and after all that uses its present name. */
    void relocate();
}
