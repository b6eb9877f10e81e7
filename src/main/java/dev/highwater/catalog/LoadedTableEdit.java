package dev.highwater.catalog;

import dev.highwater.definition.TableDefinition;
import dev.highwater.definition.TableEdit;
import dev.highwater.model.TableSpec;
import dev.highwater.store.feed.FeedTable;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.LoadedAt;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.ProvisionalColumns;
import dev.highwater.store.schema.Relocation;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An edit of a table that has rows, held against the table as it stands, with the columns that files have added. */
record LoadedTableEdit(Session session, Target present, TableState state, TableSpec declared) {

    /** Empty for a table that has not been loaded, which can be edited in any way. */
    static Optional<LoadedTableEdit> of(Session session, LakeTable table, TableDefinition next) {
        return TableState.load(session, table.id())
                .map(state -> new LoadedTableEdit(session, state.withAddedColumns(table.target()), state, next.spec()));
    }

    List<String> fieldsNeedingFullRefresh() {
        return edit().fieldsNeedingFullRefresh();
    }

    /** Fails if what users have built on the table would stop the edit's full refresh. */
    void refuseIfBlocked() {
        // The refresh moves the table last, so a new companion starts beside its present name.
        new CompanionTables(session, present.with(declared)).refuseTaken();
        new Reshape(session, present, edit().after()).refuseIfBlocked();
    }

    /** Takes the table to its new target at once, and gives the rest of the edit. */
    LoadedTableEdit moved() {
        Relocation relocation = new Relocation(session, present, declared);
        relocation.make(Locks.QUICK_TURNS);
        return new LoadedTableEdit(session, relocation.to(), state, declared);
    }

    /** For an edit that needs no full refresh, in the transaction that stores it. */
    void applyInPlace(Instant now) {
        TableState edited = state.edited(declared, edit().addedColumns());
        edited.save(session, present.id());
        if (declared.input().retractsRows() && edit().changesReading()) {
            new Ledger(session, present).markAllPartial();
        }
        if (Ownership.of(session, present) == Ownership.OURS) {
            TableSpec after = edit().after();
            if (!after.tracking().equals(present.spec().tracking())) {
                new CommitTime(session, present).advance(now);
                new LoadedAt(session, present).fitTo(after, Locks.QUICK_TURNS);
            }
            new ProvisionalColumns(session, present.with(present.spec().withTracking(after.tracking())))
                    .adopt(declared, edited.backfillColumns());
        }
        if (declared.tracking().hasFeed() && !present.spec().tracking().hasFeed()) {
            new FeedTable(session, present.with(edit().after())).prepare(present.spec(), false);
        }
    }

    private TableEdit edit() {
        return new TableEdit(present.spec(), declared.plus(state.addedColumns()));
    }
}
