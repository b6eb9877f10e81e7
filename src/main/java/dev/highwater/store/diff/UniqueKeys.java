package dev.highwater.store.diff;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;

/** Where changes are not ranked, nothing says which of two rows with one key is right, so they fail the refresh. */
final class UniqueKeys {

    private UniqueKeys() {}

    /** Checks a table of rows whose files are in the ledger. */
    static void requireWithin(Session session, Target target, String rows) {
        refuse(session, target, target.sql("""
                        select concat_ws(', ', {key}), min(_hw_file), max(_hw_file)
                        from {rows} group by {key} having count(*) > 1""").with("rows", rows));
    }

    /** Checks that no staged key is also held by a row that is to stay. */
    static void requireNew(
            Session session, Staging staging, Collection<Integer> replacedFiles, Retractions retractions) {
        Runnable check = () -> refuse(
                session,
                staging.target(),
                staging.sql("""
                        select concat_ws(', ', {winner.key}), present._hw_file, winner._hw_file
                        from {changes} winner join {table} present on ({present.key}) = ({winner.key})
                        where present._hw_file <> all({replaced}) and {stays}""").with("stays", retractions.spare()).bindIds("replaced", replacedFiles));
        if (staging.target().spec().partitionColumn() == null) {
            session.rowByRow(() -> {
                check.run();
                return true;
            });
        } else {
            // A key may lie in any partition, so with many rows one scan beats as many lookups in each.
            session.run(staging.sql("analyze {changes} ({key})"));
            check.run();
        }
    }

    /** The query gives repeated keys, each with two files that hold it. */
    private static void refuse(Session session, Target target, Sql repeated) {
        List<Failure> found = session.list(
                target.sql("""
                        with repeated (key, one, other) as materialized ({repeated})
                        select key, (select string_agg(path, ' and ' order by path) from highwater.ledger
                                     where table_id = {id} and not retired
                                       and file_id in (select coalesce(heir, file_id) from highwater.ledger
                                                       where table_id = {id} and file_id in (one, other)))
                        from repeated limit 1""").with("repeated", repeated),
                (row, number) -> Failure.of(
                        ErrorCode.DUPLICATE_KEYS,
                        "The %s holds the key (%s) more than once, in %s. Have it written without repeats, or change or remove primaryKey"
                                .formatted(target.spec().input().wholeName(), row.getString(1), row.getString(2))));
        if (!found.isEmpty()) {
            throw new HighwaterException(found.get(0));
        }
    }
}
