package dev.highwater.run;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.ledger.SkippedFiles;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.LoadedAt;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.Partitions;
import dev.highwater.store.schema.ProvisionalColumns;
import dev.highwater.store.schema.Relocation;
import dev.highwater.store.schema.Replication;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Changes the table. */
record LiveWriter(Run run, LoadSession session) implements TableWriter {

    @Override
    public void create(NewTable table) {
        session.transaction(table::create);
    }

    @Override
    public boolean copiesInto(TableSpec table) {
        return NewTable.takesCopy(table)
                && (table.partitionColumn() == null || run.job().loading().isLocal())
                && !Replication.covers(session, run.job().target())
                && run.engine().participants().stream().noneMatch(participant -> participant.needsEveryChange(table));
    }

    @Override
    public long fill(NewTable table) {
        if (table.isReplicated()) {
            table.publish();
        }
        return table.fillFromStaging();
    }

    @Override
    public void addColumns(TableSpec shape, Consumer<List<Column>> requireRefillable) {
        ProvisionalColumns provisional = new ProvisionalColumns(session, run.present());
        provisional.prepareFor(session, shape);
        Columns columns = new Columns(session, run.present().with(shape));
        List<Column> lacking = columns.lacking();
        requireRefillable.accept(lacking);
        if (!lacking.isEmpty()) {
            run.leftovers().noteColumns();
            session.transaction(() -> {
                columns.add(lacking);
                Ownership.require(session, columns.target());
                new CompanionTables(session, columns.target()).addColumns();
                provisional.record(
                        lacking.stream()
                                .filter(column -> !run.state().backfillColumns().contains(column.name()))
                                .toList(),
                        run.job().tag());
            });
        }
    }

    @Override
    public void addPartitions(Target table, Set<Instant> periods) {
        Partitions.ensure(session, table, run.job().tag(), periods, run.engine().limits());
    }

    @Override
    public void addReplicaIdentity() {
        Replication.ensureIdentity(session, run.job().target());
    }

    @Override
    public void restoreBookkeeping() {
        Bookkeeping bookkeeping = new Bookkeeping(session, run.present());
        bookkeeping.restore();
        bookkeeping.fitTo(run.declared());
        new LoadedAt(session, run.present()).fitTo(run.declared(), Locks.PATIENT_TURNS);
    }

    @Override
    public Staging comparable(Staging staging) {
        return staging;
    }

    @Override
    public Staging reshaped(Staging staging, Reshape reshape) {
        reshape.beforeRows();
        return staging;
    }

    @Override
    public Written write(RefreshPlan plan, StagedLoad load, Stamp stamp) {
        run.job()
                .takeover()
                .ifPresent(left ->
                        left.handOver(session, load.target(), run.engine().hashSecret()));
        if (run.declared().tracking().keepsAnything()) {
            new CommitTime(session, load.target()).advance(stamp.at());
        }
        plan.record(load, stamp);
        Intake intake = load.intake();
        List<CommitParticipant> participants = run.engine().participants().stream()
                .map(participant -> participant.begin(session, intake))
                .toList();
        load.showToParticipants();
        TableChange change = new DeleteLimit(run).check(plan.compare(load));
        participants.forEach(participant -> participant.beforeWrite(session, change, stamp));
        long rowCount = change.write(session, run.state().rowCount());
        participants.forEach(participant -> participant.afterWrite(session, change, stamp));
        change.publish();
        plan.settle(change);
        return new Written(change, rowCount);
    }

    @Override
    public void save(Conclusion conclusion, StagedLoad load, TableChange change) {
        conclusion.state().save(session, run.job().target().id());
        run.hashCheck().save(load.target().spec(), run.engine().hashSecret());
        if (run.declared().input().looksBackByPath()) {
            run.ledger().dateByPath(run.input()::dateOf);
        }
        new NextWarnings(run, conclusion, load, change).save();
        new ProvisionalColumns(session, run.present()).confirm(load.target().spec());
        if (run.skipsFiles()) {
            new SkippedFiles(session, run.job().target())
                    .forgetSuperseded(load.files().stream()
                            .map(file -> file.file().path())
                            .toList());
        }
        run.job().claim().enactEdit(session.jdbc());
    }

    @Override
    public void relocate() {
        new Relocation(session, run.job().target(), run.declared()).make(Locks.PATIENT_TURNS);
    }
}
