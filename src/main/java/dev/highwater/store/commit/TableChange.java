package dev.highwater.store.commit;

import dev.highwater.model.Scope;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.Effect;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.Purge;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Optional;

/**
 * What a commit does to a table's rows. Every write is one of these kinds.  A dry run stops at its {@link #effect}.
 */
public sealed interface TableChange {

    /** The table that has the rows after {@link #write}. Until {@link #publish} it may have a hidden name. */
    Target table();

    Effect effect();

    /** How many fewer rows the table has afterwards. */
    default long shrinkage(long rowsBefore) {
        return effect().deleted() - effect().inserted();
    }

    /** Whether every row has been derived again, and not only some. */
    default boolean coversTable() {
        return true;
    }

    /** Row by row. Empty where nothing changes, where the table is new, and where its key or a type changes, which takes the old values away first. */
    default Optional<Difference> difference() {
        return Optional.empty();
    }

    /** The rows that a recompute was asked about, whether or not they change. */
    default Optional<Scope> scope() {
        return Optional.empty();
    }

    /** A query for the keys of which nothing is to be left, in the columns of the key and once each. It holds until the commit. */
    default Optional<Sql> erasedKeys() {
        return Optional.empty();
    }

    /** Writes the rows, and gives the number that the table then has. */
    long write(Session session, long rowsBefore);

    /** Does what locks readers out, and therefore comes last. */
    default void publish() {}

    record None(Target table) implements TableChange {
        @Override
        public Effect effect() {
            return Effect.NONE;
        }

        @Override
        public boolean coversTable() {
            return false;
        }

        @Override
        public long write(Session session, long rowsBefore) {
            return rowsBefore;
        }
    }

    /** Some rows change: those of an incremental refresh, or those within a scope. */
    record Partial(Difference rows, Effect effect, Optional<Scope> scope) implements TableChange {
        public Partial(Difference rows) {
            this(rows, rows.effect(), Optional.empty());
        }

        @Override
        public Target table() {
            return rows.table();
        }

        @Override
        public boolean coversTable() {
            return false;
        }

        @Override
        public Optional<Difference> difference() {
            return Optional.of(rows);
        }

        @Override
        public long write(Session session, long rowsBefore) {
            rows.apply();
            return scope.map(asked -> new Recount(table(), asked).ofTable(session))
                    .orElse(rowsBefore + rows.gain());
        }
    }

    /**
     * Nothing is to be left of some keys.
     *
     * @param difference empty where the table does not exist
     */
    record Erasure(Target table, Sql keys, Optional<Difference> difference) implements TableChange {
        @Override
        public Effect effect() {
            return difference.map(Difference::effect).orElse(Effect.NONE);
        }

        @Override
        public boolean coversTable() {
            return false;
        }

        @Override
        public Optional<Sql> erasedKeys() {
            return Optional.of(keys);
        }

        @Override
        public long write(Session session, long rowsBefore) {
            difference.ifPresent(rows -> new Purge(session, table).rowsOf(keys));
            return Math.max(0, rowsBefore - effect().deleted());
        }
    }

    /** The table stays, in the shape that an edit may give it, and takes on all rows of its files. */
    record Whole(Difference rows, Effect effect, Reshape reshape, String tag) implements TableChange {
        @Override
        public Target table() {
            return rows.table();
        }

        @Override
        public Optional<Difference> difference() {
            return reshape.keepsRowsComparable() ? Optional.of(rows) : Optional.empty();
        }

        @Override
        public long write(Session session, long rowsBefore) {
            rows.apply();
            rows.forgetOtherDeletes();
            return session.count(table().sql("select count(*) from {table}"));
        }

        @Override
        public void publish() {
            reshape.afterRows(tag);
        }
    }

    /** A table that did not exist has been filled. */
    record Creation(NewTable created, long rowCount) implements TableChange {
        @Override
        public Target table() {
            return created.target();
        }

        @Override
        public Effect effect() {
            return new Effect(rowCount, 0, 0);
        }

        /** A table that was dropped or renamed has had rows. */
        @Override
        public long shrinkage(long rowsBefore) {
            return rowsBefore - rowCount;
        }

        @Override
        public long write(Session session, long rowsBefore) {
            return rowCount;
        }

        @Override
        public void publish() {
            if (!created.isPublished()) {
                created.publish();
            }
        }
    }

    /** A table that is partitioned in another way takes the place of the present one. */
    record Replacement(NewTable successor, Effect effect, Reshape reshape, Optional<Difference> difference)
            implements TableChange {
        @Override
        public Target table() {
            return successor.target();
        }

        @Override
        public long write(Session session, long rowsBefore) {
            if (successor.isReplicated()) {
                publish();
            }
            return successor.fillFromStaging();
        }

        @Override
        public void publish() {
            if (!successor.isPublished()) {
                reshape.replaceWith(successor);
            }
        }
    }
}
