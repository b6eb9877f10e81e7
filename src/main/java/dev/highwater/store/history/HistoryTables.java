package dev.highwater.store.history;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.Replication;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Purge;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import org.springframework.dao.DataAccessException;

/** Makes the tables of a history, and keeps them in the shape of the main one. */
record HistoryTables(Versions versions) {

    boolean exist() {
        return Companion.HISTORY.ownership(session(), versions.main()) == Ownership.OURS;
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

    boolean needOtherTypes() {
        return !new Columns(session(), versions.history()).ofOtherType().isEmpty();
    }

    /** Has PostgreSQL read each value as its new type. Only dates that start with the year are taken, since others are ambiguous. */
    void convert() {
        session().run("set local datestyle = 'ISO, YMD'");
        for (Target table : List.of(versions.history(), hidden())) {
            for (Column column : new Columns(session(), table).ofOtherType()) {
                Locks.exclusively(session(), table, Locks.PATIENT_TURNS);
                convert(table, column);
            }
        }
    }

    /** Also of a history that is turned off, whose key may have had another type. */
    void erase(Sql keys) {
        for (Target table : hasHidden() ? List.of(versions.history(), hidden()) : List.of(versions.history())) {
            if (table.equals(hidden()) || exist()) {
                boolean sameTypes = new Columns(session(), table)
                        .asDeclared()
                        .containsAll(versions.spec().keyColumns());
                String key = versions.spec().primaryKey().stream()
                        .map(name -> (sameTypes ? "%s" : "cast(%s as text)").formatted(Sql.quote(name)))
                        .collect(joining(", "));
                new Purge(session(), table)
                        .rowsWhere(Sql.of("({spelled}) in (select {spelled} from ({keys}) erased)")
                                .with("spelled", key)
                                .with("keys", keys));
            }
        }
    }

    private void convert(Target table, Column column) {
        try {
            session()
                    .run(table.sql(
                                    "alter table {table} alter column {column} type {type} using cast(cast({column} as text) as {type})")
                            .with("column", Sql.quote(column.name()))
                            .with("type", Target.type(column)));
        } catch (DataAccessException e) {
            if (!DatabaseErrors.isBadValue(e)) {
                throw e;
            }
            throw new HighwaterException(
                    Failure.of(
                            ErrorCode.TARGET_CHANGED,
                            "Earlier versions in %s hold values of %s that are no %s, and no file gives them anew. Update those, or give the new type to a column of another name"
                                    .formatted(
                                            table.displayName(),
                                            column.name(),
                                            column.type().wireName())),
                    e);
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
