package dev.highwater.benchmark;

import dev.highwater.benchmark.Postgres.Fingerprint;
import java.util.List;

/**
 * What plain PostgreSQL makes of a first load and some hours, in which no key has two changes at one time.
 *
 * @param feed of one commit that applies all the hours
 */
record Outcome(Postgres postgres, Fingerprint rows, Fingerprint history, Fingerprint feed) {

    private static final String HISTORY_COLUMNS = Sale.NAMES + ", _hw_valid_from, _hw_valid_to";
    private static final String FEED_COLUMNS = Sale.NAMES + ", cast(_hw_commit as bigint), cast(_hw_change as text)";

    private static final String HISTORY = """
            (select *, modified as _hw_valid_from
             from (select *, lead(modified) over (partition by id order by modified) as _hw_valid_to
                   from (select *, false as deletes from %1$s where id in (select id from changes)
                         union all select * from changes) of_changed_keys) dated
             where not deletes
             union all
             select *, false, null, modified from %1$s loaded where not exists (select from changes where id = loaded.id)) history""";

    private static final String FEED = """
            (with latest as (select distinct on (id) * from changes order by id, modified desc)
             select loaded.*, true, 1 as _hw_commit, 'delete' as _hw_change
             from %1$s loaded join latest using (id) where deletes
             union all
             select latest.*, 1, case when loaded.id is null then 'insert' else 'update' end
             from latest left join %1$s loaded using (id) where not deletes) feed""";

    static Outcome of(Postgres postgres, Lake initial, List<Lake> hours) throws Exception {
        PlainTable plain = new PlainTable(postgres);
        plain.load(initial);
        postgres.execute("create temporary table changes (like %s, deletes boolean)".formatted(plain.name()));
        for (Lake hour : hours) {
            postgres.execute("alter table changes alter deletes set default false");
            plain.copy("changes (%s)".formatted(Sale.NAMES), hour.file(Lakes.UPSERTS));
            postgres.execute("alter table changes alter deletes set default true");
            plain.copy("changes (id, modified)", hour.file(Lakes.DELETES));
        }
        postgres.execute("analyze changes, " + plain.name());
        Fingerprint history = postgres.fingerprint(HISTORY.formatted(plain.name()), HISTORY_COLUMNS);
        Fingerprint feed = postgres.fingerprint(FEED.formatted(plain.name()), FEED_COLUMNS);
        postgres.execute("drop table changes");
        for (Lake hour : hours) {
            plain.applyHour(hour);
        }
        Outcome outcome = new Outcome(postgres, plain.fingerprint(), history, feed);
        plain.drop();
        return outcome;
    }

    void requireRows(ManagedTable table) {
        postgres.requireRows(table.name(), rows);
    }

    void requireRowsAndHistory(ManagedTable table) {
        requireRows(table);
        postgres.requireRows(table.name() + "_history", HISTORY_COLUMNS, history);
    }

    void requireRowsAndFeed(ManagedTable table) {
        requireRows(table);
        postgres.requireRows(table.name() + "_changes", FEED_COLUMNS, feed);
    }
}
