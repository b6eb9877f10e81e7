package dev.highwater.store.history;

import dev.highwater.store.sql.Sql;
import java.util.function.Function;

/** Gives each value that an upsert leaves unchanged that of the key's preceding change. It is null after a delete. */
record CarriedValues(Versions versions) {

    /** For the keys of a {@link Placement}. Stored upserts are placed anew, since a late change may give them another value. */
    void fill() {
        if (!versions.spec().hasUnchangedValues()) {
            return;
        }
        versions.session().rowByRow(() -> versions.keep("_hw_carriers", versions.sql("""
                select stored.* from _hw_keys wanted,
                lateral (select * from ({stored}) stored where ({stored.key}) = ({wanted.key}) offset 0) stored
                where not _hw_appends and _hw_unchanged is not null""")));
        versions.remove(Sql.text("select * from _hw_carriers"));
        versions.run("insert into _hw_incoming select {change}, _hw_op from _hw_carriers; drop table _hw_carriers");
        versions.session().texts(Sql.text("select distinct unnest(_hw_unchanged) from _hw_incoming")).stream()
                .filter(name -> versions.spec().find(name).isPresent())
                .forEach(this::fill);
    }

    private void fill(String name) {
        Function<String, Sql> about = template ->
                versions.sql(template).with("column", Sql.quote(name)).bind("name", name);
        Sql pool = Placement.pool(versions)
                .with(
                        "ofIncoming",
                        about.apply(
                                ", {column} as _hw_value, coalesce({name} = any(_hw_unchanged), false) as _hw_carries"))
                .with(
                        "ofOpen",
                        about.apply(", (select {column} from {history} version where version.ctid = _hw_open), false"))
                .with("ofStored", about.apply(", case when not _hw_is_over then stored.{column} end, false"));
        versions.session().run(about.apply("""
                update _hw_incoming change set {column} = filled._hw_value
                from (select _hw_address, _hw_carries,
                             case when _hw_givers > 0 then first_value(_hw_value) over (partition by {key}, _hw_givers order by _hw_carries) end as _hw_value
                      from (select pool.*, count(*) filter (where not _hw_carries)
                                           over (partition by {pool.key} order by {inOrder} rows unbounded preceding) as _hw_givers
                            from ({pool}) pool
                            left join highwater.history_file file on (file.table_id, file.file_id) = ({id}, pool._hw_source)) counted) filled
                where filled._hw_carries and change.ctid = filled._hw_address""").with("pool", pool).with("inOrder", Placement.inOrder(versions)));
    }
}
