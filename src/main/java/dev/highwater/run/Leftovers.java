package dev.highwater.run;

import dev.highwater.store.Columns;
import dev.highwater.store.LoadSession;
import dev.highwater.store.Staging;
import dev.highwater.table.Column;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a run has made before its commit, and has to take away afterwards. */
final class Leftovers {

    private @Nullable Staging staging;
    private List<Column> newColumns = List.of();

    void add(Staging made) {
        staging = made;
    }

    /** Columns that only a successful commit gives a reason to exist. */
    void addColumns(List<Column> columns) {
        newColumns = columns;
    }

    void committed() {
        newColumns = List.of();
    }

    void clear(DataSource pool) {
        Staging made = staging;
        if (made == null) {
            return;
        }
        try (LoadSession session = LoadSession.open(pool)) {
            made.drop(session);
            if (!newColumns.isEmpty()) {
                session.transaction(() -> new Columns(session, made.target()).dropIfFree(newColumns));
            }
        }
    }
}
