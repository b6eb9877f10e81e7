package dev.highwater.store.schema;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Columns that were added ahead of a refresh's commit. They are on record until that commit, which is how they are told
 * from users' own columns, and how they are found again if it never comes.
 *
 * @param present the table under the definition that is in force
 */
public record ProvisionalColumns(Session session, Target present) {

    /** The columns that users have put on the table themselves. */
    public List<String> usersColumns() {
        List<String> provisional = names(null);
        return new Columns(session, present)
                .names().stream()
                        .filter(name -> !name.startsWith("_hw_")
                                && present.spec().find(name).isEmpty()
                                && !name.equals(present.spec().tracking().loadedAt())
                                && !provisional.contains(name))
                        .toList();
    }

    /** Refuses a shape that would write into one of those. */
    void refuseTakeover(TableSpec shape) {
        List<String> taken = usersColumns().stream()
                .filter(name -> shape.find(name).isPresent())
                .map(name -> "column " + name)
                .toList();
        new Dependents(session, present).refuse(taken, "given a column of that name");
    }

    /** Clears the way for a shape by dropping what earlier refreshes have left. */
    public void prepareFor(LoadSession own, TableSpec shape) {
        List<String> left = names(null);
        if (!left.isEmpty()) {
            boolean inTheWay = left.stream().anyMatch(name -> shape.find(name).isPresent());
            own.transaction(() -> {
                if (inTheWay) {
                    Locks.exclusively(session, present, Locks.PATIENT_TURNS);
                }
                dropIfFree(null);
            });
        }
        if (shape.columns().size() > present.spec().columns().size()) {
            refuseTakeover(shape);
        }
    }

    /** Records columns in the transaction that adds them: new ones, and dropped ones whose values have yet to come back. */
    public void record(List<Column> added, String tag) {
        session.run(present.sql("insert into highwater.provisional_column select {id}, unnest({names}), {tag}")
                .bindEach("names", "text", added, Column::name)
                .bind("tag", tag));
    }

    /** Takes on the columns of an edit that needs no reload, in the transaction that stores it. */
    public void adopt(TableSpec declared, List<String> backfillColumns) {
        refuseTakeover(declared);
        confirm(declared);
        Columns columns = new Columns(session, present.with(declared));
        columns.addIfFree(columns.lacking().stream()
                .filter(column -> backfillColumns.contains(column.name()))
                .toList());
        new CompanionTables(session, present.with(declared)).addColumnsIfFree();
    }

    /** Makes these columns the table's for good, in the transaction that stores a definition or a state with them. */
    public void confirm(TableSpec shape) {
        forget(shape.columns().stream().map(Column::name).toList());
    }

    /** Drops those of one attempt, or of any, unless that means waiting for a reader. Needs a transaction. */
    public void dropIfFree(@Nullable String tag) {
        if (!names(tag).isEmpty()
                && Ownership.of(session, present) == Ownership.OURS
                && Locks.tryExclusively(session, present, 1)) {
            Ownership.require(session, present);
            List<String> unconfirmed = names(tag); // a commit may have come first
            new Columns(session, present).drop(unconfirmed);
            new CompanionTables(session, present).dropUnusedIfFree(unconfirmed);
            forget(unconfirmed);
        }
    }

    private List<String> names(@Nullable String tag) {
        return session.texts(present.sql(
                        "select name from highwater.provisional_column where table_id = {id} and tag = coalesce({tag}, tag)")
                .bind("tag", tag));
    }

    private void forget(List<String> names) {
        session.run(
                present.sql("delete from highwater.provisional_column where table_id = {id} and name = any({names})")
                        .bindEach("names", "text", names, name -> name));
    }
}
