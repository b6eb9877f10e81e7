package dev.highwater.run;

import dev.highwater.store.copy.KnownRows;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.schema.ProvisionalColumns;
import dev.highwater.store.sql.LoadSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/** What a run has made before its commit, and has to take away afterwards. */
final class Leftovers {

    private final List<Staging> stagings = new ArrayList<>();
    private final List<KnownRows> knownRows = new ArrayList<>();
    private boolean addedColumns;

    void add(Staging made) {
        stagings.add(made);
    }

    void add(KnownRows held) {
        knownRows.add(held);
    }

    void noteColumns() {
        addedColumns = true;
    }

    void clear(DataSource pool) {
        knownRows.forEach(KnownRows::close);
        if (stagings.isEmpty()) {
            return;
        }
        Staging made = stagings.get(0);
        try (LoadSession session = LoadSession.open(pool)) {
            Set.copyOf(stagings).forEach(staging -> staging.drop(session));
            if (addedColumns) {
                session.transaction(() -> new ProvisionalColumns(session, made.target()).dropIfFree(made.tag()));
            }
        }
    }
}
