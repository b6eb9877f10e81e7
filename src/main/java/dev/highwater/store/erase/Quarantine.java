package dev.highwater.store.erase;

import dev.highwater.model.BadRow;
import dev.highwater.model.Key;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Leaves a table's quarantined rows as reading their files again would, now that keys have been erased. */
record Quarantine(Session session, Target target) {

    private static final int ROWS_AT_ONCE = 500;

    private record Stored(int file, BadRow row) {}

    /**
     * Gives the ledger ids of the files whose rows it has removed or changed.
     *
     * @param screen says what is to be left of a bad row
     */
    List<Integer> clear(List<Key> keys, Function<BadRow, Optional<BadRow>> screen) {
        List<Integer> files = new ArrayList<>();
        List<Stored> page = suspects(keys, Integer.MIN_VALUE, 0);
        while (!page.isEmpty()) {
            for (Stored stored : page) {
                Optional<BadRow> left = screen.apply(stored.row());
                if (!left.equals(Optional.of(stored.row()))) {
                    left.ifPresentOrElse(row -> replace(stored, row), () -> remove(stored));
                    files.add(stored.file());
                }
            }
            Stored last = page.get(page.size() - 1);
            page = suspects(keys, last.file(), last.row().line());
        }
        return files;
    }

    /** Those with one of the keys, and those whose key is not known for sure. */
    private List<Stored> suspects(List<Key> keys, int afterFile, long afterLine) {
        return session.list(
                target.sql("""
                        select file_id, line, column_name, reason, raw, key_digest from highwater.bad_row
                        where table_id = {id} and (file_id, line) > ({file}, {line})
                          and (key_digest is null or column_name is null or key_digest in (select unnest({keys})))
                        order by file_id, line limit {limit}""")
                        .bind("file", afterFile)
                        .bind("line", afterLine)
                        .bindEach("keys", "uuid", keys, Key::digest)
                        .bind("limit", ROWS_AT_ONCE),
                (row, number) -> new Stored(
                        row.getInt(1),
                        new BadRow(
                                row.getLong(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getObject(6, UUID.class))));
    }

    private void replace(Stored stored, BadRow left) {
        session.run(at(stored, """
                update highwater.bad_row set reason = {reason}, raw = {raw}, key_digest = null
                where (table_id, file_id, line) = ({id}, {file}, {line})""").bind("reason", left.reason()).bind("raw", left.raw()));
    }

    private void remove(Stored stored) {
        session.run(at(stored, """
                with removed as (delete from highwater.bad_row where (table_id, file_id, line) = ({id}, {file}, {line}))
                update highwater.ledger set bad_row_count = bad_row_count - 1, row_count = row_count + 1
                where (table_id, file_id) = ({id}, {file})"""));
    }

    private Sql at(Stored stored, String statement) {
        return target.sql(statement)
                .bind("file", stored.file())
                .bind("line", stored.row().line());
    }
}
