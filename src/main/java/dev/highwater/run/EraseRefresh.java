package dev.highwater.run;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ErasureFilter;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.Position;
import dev.highwater.model.Key;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.erase.Eraser;
import dev.highwater.store.erase.Erasure;
import dev.highwater.store.ledger.ErasureList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes keys out of a table for good. It reads no file, and the table need not have been loaded. */
final class EraseRefresh implements RefreshPlan {

    private final Run run;
    private final TableSpec spec;
    private final List<Key> keys;
    private final Eraser eraser;
    private @Nullable Erasure done;

    EraseRefresh(Run run, List<Key> keys) {
        this.run = run;
        this.spec = run.present().spec();
        this.keys = keys;
        this.eraser = new Eraser(run.session(), run.present(), keys);
    }

    @Override
    public StagedLoad load() {
        StagedLoad nothing = new StagedLoad(run, spec);
        if (run.tableExists()) {
            run.requireTable();
            new TableColumns(run).addNew(spec);
        }
        return nothing;
    }

    @Override
    public TableChange compare(StagedLoad load) {
        ErasureList.of(run.session(), run.present())
                .add(spec, keys, run.engine().hashSecret());
        TableChange change = eraser.change();
        done = eraser.clearRecords(
                new ErasureFilter(spec, run.erasedKeys(spec).get(), run.engine().limits())::screen);
        return change;
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new Conclusion(
                run.state().withRowCount(rowCount),
                new Position.Version(null, null),
                LedgerDiff.none(run.allHours()),
                staleStatistics(),
                null,
                requireNonNull(done));
    }

    /** A table that has a state counts as loaded. */
    @Override
    public void save(TableWriter writer, Conclusion conclusion, StagedLoad load, TableChange change) {
        if (run.wasLoaded()) {
            conclusion.state().save(run.session(), run.job().target().id());
        }
        if (run.tableExists()) {
            new NextWarnings(run, conclusion, load, change).saveAfterErasure();
        }
    }

    private List<Warning> staleStatistics() {
        List<String> tables = eraser.withStaleStatistics();
        return tables.isEmpty()
                ? List.of()
                : List.of(Warning.of(
                        Warning.Code.STATISTICS_KEPT,
                        "PostgreSQL does not renew the statistics of an empty table or partition, such as %s (%d in all). They may quote former rows until a superuser deletes them from pg_statistic"
                                .formatted(tables.get(0), tables.size())));
    }
}
