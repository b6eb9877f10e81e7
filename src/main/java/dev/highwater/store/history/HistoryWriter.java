package dev.highwater.store.history;

import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import org.springframework.stereotype.Component;

/** Keeps the history of each table that asks for one, so that its open versions equal the table after every commit. */
@Component
class HistoryWriter implements CommitParticipant {

    /** Only staging has room for a {@code timeField}. */
    @Override
    public boolean needsEveryChange(TableSpec table) {
        return table.tracking().timeField() != null;
    }

    @Override
    public CommitParticipant begin(Session session, Intake intake) {
        Versions versions = new Versions(session, intake.table());
        if (!versions.spec().tracking().history() || intake.staging().isEmpty()) {
            return this;
        }
        return versions.spec().datesChanges()
                ? new ChangeHistory(versions, intake, intake.staging().get())
                : new StateHistory(versions, intake.states());
    }

    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        change.erasedKeys().ifPresent(new HistoryTables(new Versions(session, change.table()))::erase);
    }
}
