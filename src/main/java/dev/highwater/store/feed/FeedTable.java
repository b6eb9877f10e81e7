package dev.highwater.store.feed;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.ledger.FeedState;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;

/** Readies the table of a change feed for the definition that comes into force, and notes where its readers cannot go on. */
public record FeedTable(Session session, Target main) {

    /**
     * Needs a transaction that has locked the table's control row.
     *
     * @param rebuilt whether the rows that the feed has followed are gone
     */
    public void prepare(TableSpec before, boolean rebuilt) {
        boolean otherKey = !before.spellsKeyAs(main.spec()) || !keyOf(before).equals(keyOf(main.spec()));
        if (!main.spec().tracking().hasFeed()) {
            // An erasure could no longer find a key's entries.
            if (otherKey && exists()) {
                clear();
            }
            return;
        }
        Optional<FeedState> state = FeedState.load(session, main.id());
        boolean keepsEntries = exists() ? follow() : create();
        if (state.isEmpty()) {
            FeedState.NEW.save(session, main.id());
        } else if (!keepsEntries || otherKey || rebuilt || !before.tracking().hasFeed()) {
            new FeedState(state.get().lastPruned(), state.get().lastCommit(), true).save(session, main.id());
        }
    }

    boolean exists() {
        return Companion.FEED.exists(session, main);
    }

    void clear() {
        session.run(feed().sql("delete from {table}"));
    }

    private boolean create() {
        new CompanionTables(session, main).create(Companion.FEED, """
                _hw_commit bigint not null, _hw_change text not null, _hw_committed_at timestamptz not null,
                _hw_entry bigint not null, primary key (_hw_commit, _hw_entry)""");
        return false;
    }

    /** False if a column has got another type, and so has lost its values. */
    private boolean follow() {
        Columns columns = new Columns(session, feed());
        columns.addAbsent();
        List<Column> retyped = columns.ofOtherType();
        if (!retyped.isEmpty()) {
            Locks.exclusively(session, feed(), Locks.PATIENT_TURNS);
            clear();
            columns.retype(retyped);
        }
        return retyped.isEmpty();
    }

    private Target feed() {
        return Companion.FEED.of(main);
    }

    private static String keyOf(TableSpec table) {
        return Target.definitions(table.keyColumns());
    }
}
