package dev.highwater.store.query;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the tables that lie beside a table, for those who read them. */
public record CompanionLookup(Session session, Target main) {

    /** As users call them. One that has been turned off is among them. */
    public List<String> names() {
        return Stream.of(Companion.values())
                .filter(this::exists)
                .map(this::displayName)
                .toList();
    }

    /** Empty before the first load. */
    Optional<Target> history() {
        return TableState.load(session, main.id()).map(loaded -> require(Companion.HISTORY));
    }

    /** Fails where an answer without rows would be taken for the truth. */
    Target require(Companion companion) {
        if (!exists(companion)) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    displayName(companion) + " has been dropped or renamed. A full refresh makes it again");
        }
        Target table = companion.of(main);
        RowSecurity.refuse(session, table);
        return table;
    }

    private boolean exists(Companion companion) {
        return companion.ownership(session, main) == Ownership.OURS;
    }

    private String displayName(Companion companion) {
        return main.schema() + "." + companion.nameFor(main.spec());
    }
}
