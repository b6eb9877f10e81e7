package dev.highwater.store.history;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.diff.ChangeOrder;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.sql.Sql;
import java.util.List;

/**
 * What a {@link Placement} is to place: the changes in {@code _hw_incoming}, and in {@code _hw_touched} the keys whose stored
 * changes have to be gone through again.
 */
record Incoming(Versions versions) {

    void begin() {
        versions.run("""
                create temporary table _hw_incoming on commit drop as select {change}, _hw_op from {hidden} with no data;
                create temporary table _hw_touched on commit drop as select {key} from {hidden} with no data""");
    }

    /** A query for the {@code change} that each row of this table gives, which names its file as the ledger does. */
    Sql changesOf(String rows, boolean areStaged, HistoryFiles.Sources sources) {
        TableSpec spec = versions.spec();
        String unchanged = """
                case when _hw_unchanged is not null
                     then array(select _hw_name from unnest({names}) with ordinality as declared (_hw_name, _hw_place)
                                where get_bit(_hw_unchanged, cast(_hw_place - 1 as integer)) = 1) end""";
        return versions.sql("""
                select {columns}, coalesce({time}, '-infinity') as _hw_at, _hw_row, {source} as _hw_source, {order} as _hw_order,
                       {unchanged} as _hw_unchanged, {op}
                from {rows}""")
                .with("source", sources.ofFile())
                .with("time", versions.sql(spec.tracking().timeField() == null ? "{lastUpdated}" : "_hw_time"))
                .with("order", ChangeOrder.sortKey(versions.main(), versions.sql("{lastUpdated}")))
                .with(
                        "unchanged",
                        areStaged && spec.hasUnchangedValues()
                                ? Sql.of(unchanged).bindEach("names", "text", spec.columns(), Column::name)
                                : Sql.text("cast(null as text[])"))
                .with("op", versions.sql(areStaged ? "_hw_op, _hw_rank" : "cast({UPSERT} as \"char\") as _hw_op"))
                .with("rows", rows);
    }

    /** In the order of their keys, in which they are fetched again. */
    void add(Sql changes) {
        versions.session()
                .run(versions.sql(
                                "insert into _hw_incoming select {change}, _hw_op from ({changes}) changes where _hw_op <> {TRUNCATE} order by {key}")
                        .with("changes", changes));
    }

    void touchAll() {
        versions.run("insert into _hw_touched select {key} from ({stored}) stored");
    }

    /** Takes stored changes back. The query gives their keys, {@code _hw_is_shown} and {@code _hw_address}. */
    void retract(Sql stored) {
        versions.keep("_hw_retracted_changes", stored);
        versions.remove(Sql.text("select * from _hw_retracted_changes"));
        versions.run(
                "insert into _hw_touched select {key} from _hw_retracted_changes; drop table _hw_retracted_changes");
    }

    /**
     * Holds the incoming changes against those that they take the place of: all of the files that were read again, and
     * those of former initial files that have the key and the time of a new initial row. What is alike stays as it is.
     */
    void replaceFormer(HistoryFiles.Sources sources, List<Integer> outdated) {
        versions.run("analyze _hw_incoming ({key})");
        versions.keep(
                "_hw_met",
                versions.sql("""
                select {present.key}, _hw_is_shown, _hw_address, winner.ctid as _hw_new,
                       coalesce((winner._hw_op, winner._hw_at) = (present._hw_op, present._hw_at) and not {changed}
                                and winner._hw_unchanged is null and present._hw_unchanged is null, false) as _hw_is_alike
                from ({stored}) present
                left join _hw_incoming winner
                  on ({winner.key}, winner._hw_order) = ({present.key}, present._hw_order)
                 and case when present._hw_source = any({again}) then (winner._hw_source, winner._hw_row) = (present._hw_source, present._hw_row)
                          else winner._hw_source = any({initial}) end
                where present._hw_op <> {TRUNCATE}
                  and (present._hw_source = any({again}) or present._hw_source = any({formerInitial}))
                  and (present._hw_source = any({again}) or winner._hw_op is not null)""")
                        .with("changed", Comparisons.valuesDiffer(versions.spec()))
                        .bindIds("again", sources.again())
                        .bindIds("initial", sources.initial())
                        .bindIds("formerInitial", initialAmong(outdated)));
        versions.run(
                "delete from _hw_incoming where ctid = any(array(select _hw_new from _hw_met where _hw_is_alike))");
        retract(versions.sql("""
                select {key}, _hw_is_shown, _hw_address from _hw_met
                group by {key}, _hw_is_shown, _hw_address having not bool_or(_hw_is_alike)"""));
        // The table may pass over what a file that it has applied says for the first time.
        versions.session()
                .run(versions.sql(
                                "insert into _hw_touched select {key} from _hw_incoming where _hw_source = any({again})")
                        .bindIds("again", sources.again()));
    }

    private List<Integer> initialAmong(List<Integer> sources) {
        return versions.session()
                .list(
                        versions.sql(
                                        "select file_id from highwater.history_file where table_id = {id} and role = 'FULL' and file_id = any({files})")
                                .bindIds("files", sources),
                        (row, number) -> row.getInt(1));
    }
}
