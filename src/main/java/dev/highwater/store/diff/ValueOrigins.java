package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.ColumnType;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;

/**
 * Where the values come from that a key's deciding upsert left unchanged. For each such column, the table
 * {@code value_origin} has the greatest change that settles it: an upsert that gives a value, or a delete. That is all
 * that a change which comes later has to be held against. Any other column is settled by the row's own change.
 */
public record ValueOrigins(Session session, Target target) {

    /** How many values of present rows nothing gives, and in which columns. */
    public record Unknown(long count, List<String> columns) {}

    public Unknown unknown() {
        return session.one(
                target.sql("""
                select count(*), coalesce(array_agg(distinct column_name), array[]::text[])
                from highwater.value_origin where table_id = {id} and state = 'UNKNOWN'"""),
                (row, number) -> new Unknown(
                        row.getLong(1), List.of((String[]) row.getArray(2).getArray())));
    }

    /** A query for the names of the columns that nothing gives in the row with this alias. */
    public Sql unknownIn(String alias) {
        return ofKey(alias, Sql.text("state = 'UNKNOWN'"));
    }

    public boolean exist() {
        return session.holds(target.sql("select exists (select from highwater.value_origin where table_id = {id})"));
    }

    public void clear() {
        session.run(target.sql("delete from highwater.value_origin where table_id = {id}"));
    }

    /** Takes a query for keys, and gives the files from which they had values. */
    public List<Integer> remove(Sql keys) {
        return session.list(
                target.sql("""
                delete from highwater.value_origin
                where table_id = {id} and key_digest in (select {digest} from ({keys}) removed)
                returning file_id""").with("digest", digest("removed")).with("keys", keys), (row, number) -> row.getInt(1));
    }

    /** The files that hold what a staged upsert leaves unchanged of a row that the filter has kept out. */
    public List<Integer> filesOfFilteredRows(Staging staging) {
        return session.list(staging.sql("""
                select distinct file from {changes} staged
                join {deletes} remembered on ({remembered.key}) = ({staged.key}) and remembered._hw_filtered
                cross join lateral (select remembered._hw_file
                                    union select file_id from highwater.value_origin where (table_id, key_digest) = ({id}, {digest})) cited (file)
                where staged._hw_op = {UPSERT} and staged._hw_unchanged is not null""").with("digest", digest("staged")), (row, number) -> row.getInt(1));
    }

    /** Whether one of these files settles a value of the row with this alias. */
    Sql anyFrom(String alias, Collection<Integer> files) {
        return !target.spec().hasUnchangedValues() || files.isEmpty()
                ? Sql.text("false")
                : Sql.of("exists ({origins})")
                        .with(
                                "origins",
                                ofKey(alias, Sql.of("file_id = any({files})").bindIds("files", files)));
    }

    Sql ofKey(String alias, Sql condition) {
        return target.sql(
                        "select column_name from highwater.value_origin where (table_id, key_digest) = ({id}, {digest}) and {condition}")
                .with("digest", digest(alias))
                .with("condition", condition);
    }

    /** Stands for a key of any length, whatever the session's time zone. It is stored, so it must not change. */
    Sql digest(String alias) {
        String values = target.spec().keyColumns().stream()
                .map(column -> alias + "." + Sql.quote(column.name())
                        + (column.type() == ColumnType.DATETIME && column.storeAs() == null
                                ? " at time zone 'UTC'"
                                : ""))
                .collect(joining(", "));
        return Sql.of("sha256(convert_to(cast(row({values}) as text), 'UTF8'))").with("values", values);
    }
}
