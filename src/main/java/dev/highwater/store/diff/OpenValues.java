package dev.highwater.store.diff;

import dev.highwater.model.Column;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the values that have to be looked up in a key's other changes. It leaves three temporary tables, joined by
 * {@code _hw_digest}: the keys that are concerned in {@code _hw_carried}, the winning change of each in
 * {@code _hw_holders}, and the columns that this leaves unchanged in {@code _hw_open}.
 */
record OpenValues(Session session, Staging staging) {

    /** Gives the places of the columns that are open for any key. */
    List<Integer> amongStaged() {
        return find(List.of(), List.of());
    }

    /** The same, where a key's winner may be the row that the table has, or a remembered one. */
    List<Integer> besideTable(UnchangedValues.Merging merging) {
        Stream<String> sources =
                merging.touchesAny() ? Stream.of("{changes}", "{table}", "{deletes}") : Stream.of("{changes}");
        return find(
                sources.map(this::keysWithOrigins).toList(),
                List.of(
                        stored("{table}", "{UPSERT}", merging),
                        stored("{deletes}", "case when _hw_filtered then {FILTERED} else {DELETE} end", merging)));
    }

    void create(String table, Sql query) {
        session.run(Sql.of("create temporary table {name} on commit drop as {query}")
                .with("name", table)
                .with("query", query));
        session.run("analyze " + table);
    }

    private List<Integer> find(List<Sql> otherKeys, List<Sql> storedChanges) {
        Sql keys = staging.sql("select distinct {key} from {changes} where _hw_unchanged is not null");
        create(
                "_hw_carried",
                Sql.of("select *, {digest} as _hw_digest from ({keys}) keys")
                        .with("digest", origins().digest("keys"))
                        .with("keys", joined(" union ", keys, otherKeys)));

        Sql staged = staging.sql("""
                select _hw_digest, {staged.origin}, cast(_hw_op as text) as _hw_op, _hw_unchanged, true as _hw_is_staged
                from {changes} staged join _hw_carried carried on ({carried.key}) = ({staged.key})""");
        create(
                "_hw_holders",
                staging.sql("""
                select distinct on (_hw_digest) change.* from ({all}) change
                left join highwater.ledger file on (file.table_id, file.file_id) = ({id}, change._hw_file)
                order by _hw_digest, {winnerFirst}""")
                        .with("all", joined(" union all ", staged, storedChanges))
                        .with("winnerFirst", ChangeOrder.winnerFirstByLedger()));

        create(
                "_hw_open",
                staging.sql("""
                with declared as (select name as _hw_name, cast(place - 1 as integer) as _hw_place
                                  from unnest({names}) with ordinality numbered (name, place))
                select _hw_digest, declared.* from _hw_holders, declared
                where _hw_unchanged is not null and get_bit(_hw_unchanged, _hw_place) = 1
                union all
                select _hw_digest, declared.* from _hw_holders
                join highwater.value_origin on (table_id, key_digest) = ({id}, _hw_digest)
                join declared on _hw_name = column_name
                where not _hw_is_staged""")
                        .bindEach("names", "text", staging.target().spec().columns(), Column::name));
        return session.list(Sql.of("select distinct _hw_place from _hw_open"), (row, number) -> row.getInt(1));
    }

    private Sql keysWithOrigins(String rows) {
        return staging.sql("select {key} from {rows} keyed where exists ({origins})")
                .with("rows", staging.sql(rows))
                .with("origins", origins().ofKey("keyed", Sql.text("true")));
    }

    private Sql stored(String rows, String op, UnchangedValues.Merging merging) {
        return staging.sql("""
                select _hw_digest, {kept.origin}, {op}, null, false
                from {rows} kept join _hw_carried carried on ({carried.key}) = ({kept.key})
                where kept._hw_file <> all({staged})""")
                .with("rows", staging.sql(rows))
                .with("op", staging.sql(op))
                .bindIds("staged", merging.stagedFiles());
    }

    private ValueOrigins origins() {
        return new ValueOrigins(session, staging.target());
    }

    private static Sql joined(String operator, Sql first, List<Sql> others) {
        return Sql.join(
                operator, Stream.concat(Stream.of(first), others.stream()).toList());
    }
}
