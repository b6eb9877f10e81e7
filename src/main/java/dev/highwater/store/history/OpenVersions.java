package dev.highwater.store.history;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds the keys whose open versions differ from some rows. It leaves them in {@code _hw_astray}, with the values of the row,
 * whether there is one in {@code _hw_has_row}, and the address of the open version in {@code _hw_open}.
 */
public final class OpenVersions {
    private final Versions versions;

    OpenVersions(Versions versions) {
        this.versions = versions;
    }

    /** How many keys of a table with a history have a row that is not their open version. Needs a transaction. */
    public static long countAstray(Session session, Target table) {
        Versions versions = new Versions(session, table);
        List<Column> inTable = new Columns(session, table).asDeclared();
        List<Column> inBoth = new Columns(session, versions.history())
                .asDeclared().stream().filter(inTable::contains).toList();
        Versions comparable = new Versions(session, table.with(table.spec().withColumns(inBoth)));
        return new OpenVersions(comparable).compareAll(table.sql("select * from {table}"));
    }

    /** Counts them. */
    long compareAll(Sql rows) {
        return versions.session()
                .inParallel(() -> keep(versions.sql("""
                select {values}, winner._hw_file is not null as _hw_has_row, present._hw_address as _hw_open
                from ({rows}) winner
                full join (select ctid as _hw_address, * from {history} where _hw_valid_to is null) present on ({present.key}) = ({winner.key})
                where winner._hw_file is null or present._hw_address is null or {changed}""")
                        .with("values", values("coalesce(winner.%1$s, present.%1$s)"))
                        .with("rows", rows)));
    }

    /** The same for some keys of the table itself. */
    long compare(Sql keys) {
        versions.keep(
                "_hw_compared",
                versions.sql("select distinct {key} from ({keys}) keys").with("keys", keys));
        Supplier<Long> comparison = () ->
                keep(versions.sql("""
                select {values}, winner._hw_file is not null as _hw_has_row, present._hw_address as _hw_open
                from _hw_compared suspect
                left join {table} winner on ({winner.key}) = ({suspect.key})
                left join lateral ({last}) present on present._hw_valid_to is null
                where (winner._hw_file is null) <> (present._hw_address is null) or {changed}""").with("values", values("suspect.%1$s")).with("last", versions.lastOf("suspect")));
        if (versions.spec().partitionColumn() == null) {
            return versions.session().rowByRow(comparison);
        }
        // A key may lie in any partition, so with many of them one scan beats as many lookups in each.
        versions.run("analyze _hw_compared");
        return comparison.get();
    }

    /** A key that somebody has doubled by hand comes once. */
    private long keep(Sql astray) {
        versions.run("drop table if exists pg_temp._hw_astray");
        return versions.keep(
                "_hw_astray",
                versions.sql("select distinct on ({key}) * from ({astray}) astray order by {key}")
                        .with("astray", astray.with("changed", Comparisons.valuesDiffer(versions.spec()))));
    }

    private String values(String ofKey) {
        TableSpec spec = versions.spec();
        return spec.columns().stream()
                .map(column -> ((spec.primaryKey().contains(column.name()) ? ofKey : "winner.%1$s") + " as %1$s")
                        .formatted(Sql.quote(column.name())))
                .collect(joining(", "));
    }
}
