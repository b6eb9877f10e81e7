package dev.highwater.store.schema;

import dev.highwater.model.Column;
import dev.highwater.model.Layout;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.RowWrites;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Carries a table from one definition to the next and gives it back its indexes, within the commit of a full refresh. */
public final class Reshape {

    private final Session session;
    private final Target before;
    private final Target after;
    private final List<Column> removed;
    private final List<Column> retyped;

    public Reshape(Session session, Target before, TableSpec after) {
        this.session = session;
        this.before = before;
        this.after = before.with(after);
        this.removed = before.spec().columns().stream()
                .filter(was -> after.find(was.name()).isEmpty())
                .toList();
        this.retyped = after.columns().stream()
                .filter(now -> before.spec()
                        .find(now.name())
                        .filter(was -> !Target.type(was).equals(Target.type(now)))
                        .isPresent())
                .toList();
    }

    /** PostgreSQL cannot change how a table is partitioned, so then a new one takes its place. */
    public boolean needsNewTable() {
        Layout was = before.spec().layout();
        Layout now = after.spec().layout();
        return !Objects.equals(was.partitionBy(), now.partitionBy())
                || !Objects.equals(was.distributeBy(), now.distributeBy())
                || anyRetyped(partitionColumns());
    }

    /** Whether the present rows can be held against staged ones as they are. */
    public boolean keepsRowsComparable() {
        return retyped.isEmpty() && !changesKey();
    }

    /** The columns that the table must have before the commit starts: the old ones, and the new ones too. */
    public TableSpec union() {
        List<Column> added = after.spec().columns().stream()
                .filter(column -> before.spec().find(column.name()).isEmpty())
                .toList();
        return before.spec()
                .withColumns(Stream.concat(before.spec().columns().stream(), added.stream())
                        .toList());
    }

    public void refuseIfBlocked() {
        new CompanionTables(session, after).refuseOtherKeyThan(before.spec());
        refuseDependents();
    }

    private void refuseDependents() {
        ProvisionalColumns provisional = new ProvisionalColumns(session, before);
        provisional.refuseTakeover(after.spec());
        new LoadedAt(session, before).refuseIfBlocked(after.spec());
        CompanionTables companions = new CompanionTables(session, after);

        Dependents dependents = new Dependents(session, before);
        Set<String> found = new TreeSet<>();
        if (!removed.isEmpty()) {
            found.addAll(dependents.onColumns(removed));
        }
        if (!retyped.isEmpty()) {
            found.addAll(dependents.onTypeOf(retyped));
            new Columns(session, before)
                    .required(retyped).stream()
                            .filter(name -> !before.spec().primaryKey().contains(name) && !needsNewTable())
                            .forEach(name -> found.add("NOT NULL on column " + name));
        }
        if (!removed.isEmpty() || !retyped.isEmpty()) {
            found.addAll(companions.dependents(removed, retyped));
        }
        if (changesKey()) {
            found.addAll(dependents.foreignKeys());
        }
        if (needsNewTable()) {
            found.addAll(dependents.onReplacing(partitionColumns()));
            provisional.usersColumns().forEach(name -> found.add("column " + name));
        }
        dependents.refuse(found, "changed in this way");
    }

    /** How many rows {@link #beforeRows} takes away. */
    public long rowsCleared() {
        return changesKey() ? session.count(before.sql("select count(*) from {table}")) : 0;
    }

    /** Changes types and the key, which locks readers out from here to the commit. A new key takes all rows away. */
    public void beforeRows() {
        Indexes.dropMisplacedKey(session, before);
        if (keepsRowsComparable()) {
            return;
        }
        lock();
        if (changesKey()) {
            RowWrites writes = new RowWrites(session);
            writes.together(() -> writes.run(before.sql("delete from {table}")));
            Indexes.dropKey(session, before);
            RememberedDeletes.recreate(session, after);
            Replication.identify(session, after, after.name());
        } else if (Replication.covers(session, before)) {
            emptyRetypedColumns();
        }
        new Columns(session, before).retype(retyped);
    }

    /** Builds the new indexes before it drops anything, which locks readers out from there to the commit. */
    public void afterRows(String tag) {
        if (Indexes.lacksKey(session, after)) {
            lock();
            Indexes.restoreKey(session, after, tag);
        }
        List<String> oldClusters = List.of();
        List<String> clusters = Indexes.clusters(session, before);
        if (clusters.isEmpty()
                || !before.spec()
                        .layout()
                        .clusterBy()
                        .equals(after.spec().layout().clusterBy())) {
            oldClusters = clusters;
            Indexes.addCluster(session, after, tag);
        }
        if (!removed.isEmpty() || !oldClusters.isEmpty()) {
            lock();
            oldClusters.forEach(index -> session.run("drop index " + index));
            new Columns(session, before).drop(removedNames());
            new CompanionTables(session, after).dropColumns(removedNames());
        }
    }

    /** Puts a completed new table in the old one's place. */
    public void replaceWith(NewTable successor) {
        lock();
        List<String> inheritance = Inheritance.of(session, before, removed);
        session.run(before.sql("drop table {table}"));
        successor.publish();
        Grants.revokeDefaults(session, after.name());
        inheritance.forEach(session::runVerbatim);
        Replication.identify(session, after, after.name());
        new CompanionTables(session, after).dropColumns(removedNames());
    }

    /** The same step, once the table has the {@link LoadedAt} that it is to have. */
    public Reshape afterLoadedAt() {
        return new Reshape(
                session, before.with(before.spec().withTracking(after.spec().tracking())), after.spec());
    }

    private List<String> removedNames() {
        return removed.stream().map(Column::name).toList();
    }

    /** A change of type empties them too, but subscribers are not told of that. */
    private void emptyRetypedColumns() {
        List<String> names = retyped.stream().map(Column::name).toList();
        RowWrites writes = new RowWrites(session);
        writes.together(() ->
                writes.run(before.sql("update {table} set ({names}) = row({nulls}) where not (row({names}) is null)")
                        .with("names", Sql.quoteAll(names))
                        .with("nulls", String.join(", ", Collections.nCopies(names.size(), "null")))));
    }

    private void lock() {
        Locks.exclusively(session, before, Locks.PATIENT_TURNS);
        refuseDependents();
    }

    public boolean changesKey() {
        return !before.spec().primaryKey().equals(after.spec().primaryKey())
                || anyRetyped(after.spec().primaryKey());
    }

    private boolean anyRetyped(List<String> names) {
        return retyped.stream().anyMatch(column -> names.contains(column.name()));
    }

    private List<String> partitionColumns() {
        Layout.DistributeBy distributeBy = after.spec().layout().distributeBy();
        return Stream.of(after.spec().partitionColumn(), distributeBy == null ? null : distributeBy.column())
                .filter(Objects::nonNull)
                .toList();
    }
}
