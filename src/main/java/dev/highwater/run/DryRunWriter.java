package dev.highwater.run;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.diff.DryRunView;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Partitions;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Leaves the table as it is, and locks nobody out of it, but fails where a live run would before it writes a row. */
record DryRunWriter(Run run, LoadSession session) implements TableWriter {

    @Override
    public void create(NewTable table) {}

    @Override
    public boolean copiesInto(TableSpec table) {
        return false;
    }

    @Override
    public long fill(NewTable table) {
        return Deduplication.countSurvivors(session, table.staging());
    }

    @Override
    public void addColumns(TableSpec shape, Consumer<List<Column>> requireRefillable) {
        requireRefillable.accept(new Columns(session, run.present()).lacking());
    }

    @Override
    public void addPartitions(Target table, Set<Instant> periods) {
        Partitions.missing(session, table, periods, run.engine().limits());
    }

    @Override
    public void addReplicaIdentity() {}

    @Override
    public void restoreBookkeeping() {}

    @Override
    public void relocate() {}

    @Override
    public Staging comparable(Staging staging) {
        return DryRunView.of(session, staging, true);
    }

    @Override
    public Staging reshaped(Staging staging, Reshape reshape) {
        return DryRunView.of(session, staging, !reshape.changesKey());
    }

    /** Takes back even what working out the change has written. */
    @Override
    public Written write(RefreshPlan plan, StagedLoad load, Stamp stamp) {
        return session.undoing(() -> {
            plan.record(load, stamp);
            load.showToParticipants();
            return new Written(
                    new DeleteLimit(run).check(plan.compare(load)), run.state().rowCount());
        });
    }

    @Override
    public void save(Conclusion conclusion, StagedLoad load, TableChange change) {}
}
