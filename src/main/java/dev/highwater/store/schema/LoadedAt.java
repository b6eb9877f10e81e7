package dev.highwater.store.schema;

import static java.util.Objects.requireNonNull;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.TableSpec;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;

/** The column that says when a row last changed. For a table without one, this does nothing. */
public record LoadedAt(Session session, Target target) {

    void require() {
        Optional<String> lost = name().filter(name -> !columns().names().contains(name));
        if (lost.isPresent()) {
            throw Dropped.column(target, lost.get());
        }
    }

    /** Refuses an edit that would take a column of another kind for this one, or this one for another. */
    void refuseIfBlocked(TableSpec edited) {
        String wanted = edited.tracking().loadedAt();
        Dependents dependents = new Dependents(session, target);
        if (name().equals(Optional.ofNullable(wanted))) {
            return;
        }
        if (wanted != null
                && (columns().names().contains(wanted) || edited.find(wanted).isPresent())) {
            dependents.refuse(List.of("column " + wanted), "given a loadedAt of that name");
        }
        name().ifPresent(name -> {
            if (edited.find(name).isPresent()) {
                dependents.refuse(List.of("its loadedAt"), "given a column named " + name);
            }
            if (wanted == null) {
                dependents.refuse(
                        dependents.onColumns(List.of(Column.of(name, ColumnType.DATETIME))), "changed in this way");
            }
        });
    }

    /** Adds, renames or drops the column as an edit has it, or restores it. The {@link CommitTime} must have been advanced. */
    public void fitTo(TableSpec edited, int lockTurns) {
        Optional<String> wanted = Optional.ofNullable(edited.tracking().loadedAt());
        Optional<String> present = name().filter(name -> columns().names().contains(name));
        if (present.equals(wanted)) {
            return;
        }
        Locks.exclusively(session, target, lockTurns);
        refuseIfBlocked(edited);
        if (wanted.isEmpty()) {
            columns().drop(present.stream().toList());
        } else if (present.isPresent()) {
            session.run(
                    about(present.get(), "rename column {column} to {other}").with("other", Sql.quote(wanted.get())));
        } else {
            LoadedAt added = new LoadedAt(session, target.with(edited));
            added.giveToAllRows();
            added.dropDefault();
        }
    }

    /** Adds the column with the commit's time as its default, which PostgreSQL gives to present rows without writing them. */
    void giveToAllRows() {
        name().ifPresent(name ->
                session.run(about(name, "add column if not exists {column} timestamptz default '{time}'")
                        .with("time", requireNonNull(Sql.timestamp(new CommitTime(session, target).value())))));
    }

    void dropDefault() {
        name().ifPresent(name -> session.run(about(name, "alter column {column} drop default")));
    }

    private Sql about(String name, String action) {
        return target.sql("alter table {table} " + action).with("column", Sql.quote(name));
    }

    private Optional<String> name() {
        return Optional.ofNullable(target.spec().tracking().loadedAt());
    }

    private Columns columns() {
        return new Columns(session, target);
    }
}
