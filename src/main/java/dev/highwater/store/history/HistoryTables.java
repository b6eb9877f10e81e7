package dev.highwater.store.history;

import dev.highwater.model.Column;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.Replication;
import dev.highwater.store.sql.Purge;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;

/** Makes the tables of a history, and keeps them in the shape of the main one. */
record HistoryTables(Versions versions) {

    boolean exist() {
        return Companion.HISTORY.exists(session(), versions.main());
    }

    /** Without their key, which {@link #index} builds faster over the first rows. */
    void create() {
        new CompanionTables(session(), versions.main())
                .create(
                        Companion.HISTORY,
                        "_hw_valid_from timestamptz not null, _hw_valid_to timestamptz, " + Versions.OWN_COLUMNS);
        startHidden();
    }

    /** The same with a query's changes as its open versions. */
    void createFrom(Sql changes) {
        new CompanionTables(session(), versions.main())
                .createFrom(Companion.HISTORY, versions.sql("""
            select {columns}, _hw_at as _hw_valid_from, cast(null as timestamptz) as _hw_valid_to,
                   _hw_at, _hw_row, _hw_source, _hw_order, _hw_unchanged
            from ({changes}) changes""").with("changes", changes));
        startHidden();
    }

    private void startHidden() {
        Replication.emptyAtSubscribers(session(), hidden().name());
        versions.run("drop table if exists {hidden}");
        createHidden();
    }

    void index() {
        versions.run("alter table {history} add primary key ({key}, _hw_valid_from)");
    }

    /** Says whether it had to. */
    boolean restoreHidden() {
        boolean isLost = !hasHidden();
        if (isLost) {
            createHidden();
        }
        return isLost;
    }

    void addColumns() {
        new Columns(session(), versions.history()).addAbsent();
        Columns ofHidden = new Columns(session(), hidden());
        ofHidden.addAbsent();
        ofHidden.drop(ofHidden.names().stream()
                .filter(name -> !name.startsWith(Column.OWN_PREFIX)
                        && versions.spec().find(name).isEmpty())
                .toList());
    }

    /** Also of a history that is turned off. What is hidden of one that has gone is of no more use. */
    void erase(Sql keys) {
        if (!exist()) {
            versions.run("drop table if exists {hidden}");
            return;
        }
        new Purge(session(), versions.history()).rowsOf(keys);
        if (hasHidden()) {
            new Purge(session(), hidden()).rowsOf(keys);
        }
    }

    private void createHidden() {
        session()
                .run(versions.sql("""
                create table {hidden} ({declared}, {own}, _hw_op "char" not null);
                alter table {hidden} replica identity full;
                create index on {hidden} ({key})""")
                        .with("declared", Target.definitions(versions.spec().columns()))
                        .with("own", Versions.OWN_COLUMNS));
    }

    private boolean hasHidden() {
        return session().holds(versions.sql("select to_regclass('{hidden}') is not null"));
    }

    private Target hidden() {
        return versions.main().hiddenChanges();
    }

    private Session session() {
        return versions.session();
    }
}
