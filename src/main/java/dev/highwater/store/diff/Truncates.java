package dev.highwater.store.diff;

import dev.highwater.model.Truncate;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The truncates of a change log, which are kept beside their files in the ledger. Only the greatest matters. It is staged
 * as a delete of each key that it decides, so that nothing after this class needs to know of it.
 *
 * @param ofWholeFiles whether to leave out those that a recompute has applied to some keys only
 */
public record Truncates(Session session, Staging staging, boolean ofWholeFiles) {

    public Truncates(Session session, Staging staging) {
        this(session, staging, false);
    }

    /** The greatest of a file. */
    public record InFile(int file, Truncate truncate) {}

    /** Takes the files that were read, which the ledger must hold, and the truncates among them. */
    public void record(Collection<Integer> files, List<InFile> found) {
        session.run(staging.sql("delete from highwater.truncation where table_id = {id} and file_id = any({files})")
                .bindIds("files", files));
        if (!found.isEmpty()) {
            session.run(staging.sql("""
                    insert into highwater.truncation
                    select {id}, file, decode(hex, 'hex'), line from unnest({files}, {orders}, {lines}) found (file, hex, line)""")
                    .bindEach("files", "integer", found, InFile::file)
                    .bindEach("orders", "text", found, each -> each.truncate().order())
                    .bindEach("lines", "bigint", found, each -> each.truncate().line()));
        }
    }

    /** Takes out those that were staged as they were read, for a history. */
    public void unstage() {
        session.run(staging.sql("delete from {changes} where _hw_op = {TRUNCATE}"));
    }

    /** Where the staged changes are all that the table is to reflect. */
    public void applyToStaged() {
        if (greatestFile().isPresent()) {
            stageDeletes(Sql.text("select * from overtaken"), Sql.text("true"));
        }
    }

    /**
     * Where the staged changes are to be merged into the table.
     *
     * @return whether the greatest truncate is in one of the staged files
     */
    public boolean applyTo(Target table, Collection<Integer> stagedFiles) {
        Optional<Integer> file = greatestFile();
        boolean isStaged = file.filter(stagedFiles::contains).isPresent();
        if (isStaged) {
            stageDeletes(
                    table.sql("""
                    select * from overtaken
                    union select {key} from {table} present, truncation where {beatsRow}
                    union select {key} from {deletes} remembered, truncation
                          where (_hw_filtered or remembered._hw_file = truncation._hw_file) and {beatsDelete}""")
                            .with("beatsRow", truncation().beats(ChangeOrder.ofRow(table, "present")))
                            .with("beatsDelete", truncation().beats(ChangeOrder.ofRemembered(table, "remembered"))),
                    Sql.text("true"));
        } else if (file.isPresent()) {
            // A merge would take the truncate for a new version of its file, and let it undo that file's later lines.
            stageDeletes(Sql.text("select * from overtaken"), table.sql("""
                    not exists (select from {table} present where ({present.key}) = ({doomed.key}) and present._hw_file = truncation._hw_file)
                    and not exists (select from {deletes} remembered
                                    where ({remembered.key}) = ({doomed.key}) and remembered._hw_file = truncation._hw_file)"""));
        }
        return isStaged;
    }

    /** A query for the origin of the greatest truncate, if there is one. */
    Sql greatest() {
        return staging.sql("""
                select origin.* from (select line as _hw_row, file_id as _hw_file, cast(0 as smallint) as _hw_nanos, change_order as _hw_order
                                      from highwater.truncation where table_id = {id}) origin
                join highwater.ledger file on (file.table_id, file.file_id) = ({id}, origin._hw_file)
                where {counts} order by {winnerFirst} limit 1""")
                .with("counts", ofWholeFiles ? "not file.partial" : "true")
                .with("winnerFirst", ChangeOrder.winnerFirstByLedger());
    }

    /** That truncate, where a statement names it {@code truncation}. */
    ChangeOrder.Change truncation() {
        return ChangeOrder.ofRemembered(staging.target(), "truncation");
    }

    private Optional<Integer> greatestFile() {
        return session.list(greatest(), (row, number) -> row.getInt("_hw_file")).stream()
                .findFirst();
    }

    /**
     * Takes the changes before the truncate out of staging, and stages a delete for each of these keys that has no later one.
     * The query for the keys can read those that were taken out as {@code overtaken}.
     */
    private void stageDeletes(Sql keys, Sql condition) {
        Sql precedes = ChangeOrder.ofRow(staging.target(), "staged").precedes(truncation());
        session.run(staging.sql("analyze {changes} ({key})"));
        session.run(staging.sql("""
                with truncation as materialized ({greatest}),
                     overtaken as (delete from {changes} staged using truncation where {precedes} returning {staged.key}),
                     later as materialized (select {staged.key} from {changes} staged, truncation where not {precedes})
                insert into {changes} ({key}, {origin}, _hw_op, _hw_rank)
                select {doomed.key}, {truncation.origin}, {DELETE}, 0
                from (select * from ({keys}) keys except select * from later) doomed, truncation
                where {condition}""")
                .with("greatest", greatest())
                .with("precedes", precedes)
                .with("keys", keys)
                .with("condition", condition));
    }
}
