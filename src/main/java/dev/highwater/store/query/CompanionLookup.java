package dev.highwater.store.query;

import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.Dropped;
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
                .filter(companion -> companion.exists(session, main))
                .map(companion -> companion.of(main).displayName())
                .toList();
    }

    /** Empty before the first load. */
    Optional<Target> history() {
        return TableState.load(session, main.id()).map(loaded -> require(Companion.HISTORY));
    }

    /** Fails where an answer without rows would be taken for the truth. */
    Target require(Companion companion) {
        Target table = companion.of(main);
        if (!companion.exists(session, main)) {
            throw Dropped.table(table);
        }
        RowSecurity.refuse(session, table);
        return table;
    }
}
