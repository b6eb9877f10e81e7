package dev.highwater.store.schema;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Layout;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;

/** Builds a table under a name that nobody uses, and gives it its own name in the commit that completes it. */
public final class NewTable {

    /** Leaves room in each page, so that most updates stay there and touch no index. */
    static final String STORAGE = "with (fillfactor = 90)";

    private final Session session;
    private final Staging staging;
    private boolean published;

    public NewTable(Session session, Staging staging) {
        this.session = session;
        this.staging = staging;
    }

    public Staging staging() {
        return staging;
    }

    /** Under the name that it has now. */
    public Target target() {
        return published ? staging.target() : staging.unpublished();
    }

    public boolean isPublished() {
        return published;
    }

    /** Such a table has to be published before it is filled, or subscribers would be sent rows for its hidden name. */
    public boolean isReplicated() {
        return Replication.covers(session, staging.target());
    }

    /** Whether files can be copied straight into a new table, without passing through staging. */
    public static boolean takesCopy(TableSpec spec) {
        boolean hasWholeRows = !spec.isChangeLog() || (spec.input().hasInitialFiles() && !spec.hasUnchangedValues());
        // With a key, only staging shows which rows win, and so which partitions are needed and which rows the filter
        // takes.
        return hasWholeRows
                && (spec.hasKey()
                        ? spec.layout().equals(Layout.PLAIN) && spec.filter().isEmpty()
                        : spec.layout().clusterBy().isEmpty());
    }

    /** In the table's own schema, so that the default privileges of that schema apply. Needs a transaction. */
    public void create() {
        Target target = target();
        Schemas.ensure(session, target.schema());
        String partitioning = Partitions.clause(target.spec().layout());
        session.run(target.sql("create table {table} ({declared}, {bookkeeping}) {storage}")
                .with("declared", columnDefinitions())
                .with("bookkeeping", target.originDefinitions())
                .with("storage", partitioning.isEmpty() ? STORAGE : partitioning));
        Ownership.claim(session, target);
        if (target.spec().partitionColumn() == null) {
            Partitions.addBuckets(session, target, target.name(), "_hw_" + staging.tag());
        }
        Replication.identify(session, target, target.name());
    }

    /** Were the key's columns to allow null, adding the key would first scan the table for one. */
    private String columnDefinitions() {
        TableSpec spec = target().spec();
        return spec.columns().stream()
                .map(column -> Target.definitions(List.of(column))
                        + (spec.primaryKey().contains(column.name()) ? " not null" : ""))
                .collect(joining(", "));
    }

    /** Gives a table that has its rows its indexes, and an empty table of remembered deletes. */
    public void index() {
        Indexes.addKey(session, target(), staging.tag());
        Indexes.addCluster(session, target(), staging.tag());
        RememberedDeletes.recreate(session, target());
    }

    /** Gives the rows that were copied into it the commit's time. */
    public void stampCopied() {
        LoadedAt loadedAt = new LoadedAt(session, target());
        loadedAt.giveToAllRows();
        loadedAt.dropDefault();
    }

    /** Completes a table from staged changes that hold each key once, and counts its rows. */
    public long fillFromStaging() {
        if (published) {
            Replication.emptyAtSubscribers(session, target().name());
        }
        Target target = target();
        LoadedAt loadedAt = new LoadedAt(session, target);
        loadedAt.giveToAllRows();
        List<String> clusterBy = target.spec().layout().clusterBy();
        long rows = session.run(target.sql(
                        "insert into {table} select {columns}, {origin} from {changes} where _hw_op = {UPSERT} {order}")
                .with("changes", staging.changes())
                .with("order", clusterBy.isEmpty() ? "" : "order by " + Sql.quoteAll(clusterBy)));
        loadedAt.dropDefault();
        index();
        if (target.spec().hasKey()) {
            session.run(staging.sql("""
                    insert into {deletes} ({key}, _hw_at, {origin}, _hw_filtered)
                    select {key}, {lastUpdated}, {origin}, _hw_op = {FILTERED} from {changes} where _hw_op <> {UPSERT}"""));
        }
        return rows;
    }

    public void publish() {
        Target target = target();
        if (Ownership.of(session, staging.target()) != Ownership.ABSENT) {
            throw Ownership.taken(session, staging.target());
        }
        session.run(target.sql("alter table {table} rename to {name}").with("name", Sql.quote(target.tableName())));
        published = true;
    }
}
