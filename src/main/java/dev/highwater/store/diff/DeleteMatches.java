package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the staged files of which no delete meets a key. It needs a transaction, and all changes still in staging. */
public record DeleteMatches(Session session, Staging staging) {
    /** Nearly every file has a match this early, which spares looking up the rest of it. */
    private static final long FIRST_LINES = 10;

    /** The keys are those of the staged upserts, and of the table's rows and remembered deletes if it is given. */
    public Set<Integer> filesWithNone(Collection<Integer> files, @Nullable Target table) {
        Set<Integer> open = new HashSet<>(files);
        for (long lines : List.of(FIRST_LINES, Long.MAX_VALUE)) {
            if (table != null) {
                removeMatched(open, lines, table.sql("select {key} from {table}"));
                removeMatched(open, lines, table.sql("select {key} from {deletes}"));
            }
            if (!open.isEmpty()) {
                session.run("set local enable_nestloop = off"); // staging has neither an index nor statistics
                removeMatched(open, lines, staging.sql("select {key} from {changes} where _hw_op <> {DELETE}"));
                session.run("set local enable_nestloop to default");
            }
        }
        return open;
    }

    private void removeMatched(Set<Integer> open, long lines, Sql keys) {
        if (open.isEmpty()) {
            return;
        }
        Sql query = staging.sql("""
                select distinct _hw_file from {changes}
                where _hw_op = {DELETE} and _hw_file = any({files}) and _hw_row <= {lines} and ({key}) in ({keys})""").bindIds("files", open).bind("lines", lines).with("keys", keys);
        session.list(query, (row, number) -> row.getInt(1)).forEach(open::remove);
    }
}
