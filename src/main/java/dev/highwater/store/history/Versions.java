package dev.highwater.store.history;

import dev.highwater.model.TableSpec;
import dev.highwater.store.diff.ChangeOrder;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;

/**
 * The two tables of a history, and the SQL names of their parts. This is stored format.
 *
 * <p>{@code history} has the versions that last some time. {@code hidden} has the other changes, which a late one has to be
 * ranked against: deletes, and upserts that the filter keeps out or that last no time. Both keep a change's own time in
 * {@code _hw_at}, its {@linkplain ChangeOrder#sortKey sort key} in {@code _hw_order}, its place in {@code _hw_source} and
 * {@code _hw_row}, and in {@code _hw_unchanged} the columns whose values it has from earlier changes. A version with an
 * empty order is <em>frozen</em>: it comes before all others, and keeps its times.
 */
record Versions(Session session, Target main) {
    static final String OWN_COLUMNS =
            "_hw_at timestamptz not null, _hw_row bigint not null, _hw_source integer not null,"
                    + " _hw_order bytea not null, _hw_unchanged text[]";
    private static final String CHANGE = "{columns}, _hw_at, _hw_row, _hw_source, _hw_order, _hw_unchanged";
    private static final String STORED = """
            select true as _hw_is_shown, ctid as _hw_address, {change}, cast({UPSERT} as "char") as _hw_op, _hw_valid_from, _hw_valid_to
            from {history}
            union all
            select false, ctid, {change}, _hw_op, cast(null as timestamptz), cast(null as timestamptz) from {hidden}""";

    /**
     * As {@link Target#sql}, with the further holes {@code history}, {@code change} for the columns that both tables have,
     * {@code stored} for a query of both, and {@code now} for the commit's time.
     */
    Sql sql(String template) {
        return named(template).with("stored", named(STORED)).with("now", new CommitTime(session, main).expression());
    }

    long run(String template) {
        return session.run(sql(template));
    }

    /** Makes a temporary table of a query's rows, and counts them. */
    long keep(String name, Sql query) {
        return session.run(Sql.of("create temporary table {name} on commit drop as {query}")
                .with("name", name)
                .with("query", query));
    }

    /** Takes a query for the {@code _hw_is_shown} and the {@code _hw_address} of stored changes. */
    void remove(Sql stored) {
        session.run(
                sql("delete from {history} where ctid = any(array(select _hw_address from ({gone}) gone where _hw_is_shown))")
                        .with("gone", stored));
        session.run(
                sql("delete from {hidden} where ctid = any(array(select _hw_address from ({gone}) gone where not _hw_is_shown))")
                        .with("gone", stored));
    }

    /** A lateral query for the latest version of the key of the row with this alias. */
    Sql lastOf(String alias) {
        return sql("""
                select ctid as _hw_address, * from {history} version
                where ({version.key}) = ({of}) order by _hw_valid_from desc limit 1""").with("of", main.sql("{" + alias + ".key}"));
    }

    Target history() {
        return Companion.HISTORY.of(main);
    }

    TableSpec spec() {
        return main.spec();
    }

    private Sql named(String template) {
        return main.sql(template).with("history", history().name()).with("change", main.sql(CHANGE));
    }
}
