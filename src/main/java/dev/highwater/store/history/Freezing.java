package dev.highwater.store.history;

import java.util.List;

/** Keeps versions whose order can no longer be compared with that of new changes. They keep their times, and come first. */
record Freezing(Versions versions) {

    void freezeAll() {
        versions.run("""
                update {history} set (_hw_order, _hw_at, _hw_unchanged) = ('', _hw_valid_from, null) where _hw_order <> '';
                delete from {hidden};
                delete from highwater.history_truncate where table_id = {id}""");
    }

    /**
     * A change log's initial rows rank before all of its changes, but those of a new export are later than the changes of
     * the files that it has made needless.
     */
    void freezeBefore(List<Integer> initial, List<Integer> outdated) {
        versions.keep(
                "_hw_exported",
                versions.sql(
                                "select {key}, max(_hw_at) as _hw_at from _hw_incoming where _hw_source = any({initial}) group by {key}")
                        .bindIds("initial", initial));
        versions.session().run(versions.sql("""
                update {history} version set (_hw_order, _hw_at, _hw_unchanged) = ('', _hw_valid_from, null)
                from _hw_exported exported
                where ({version.key}) = ({exported.key}) and _hw_valid_from < exported._hw_at
                  and _hw_source = any({outdated}) and _hw_order <> ''""").bindIds("outdated", outdated));
        versions.session().run(versions.sql("""
                delete from {hidden} change using _hw_exported exported
                where ({change.key}) = ({exported.key}) and change._hw_at < exported._hw_at and _hw_source = any({outdated})""").bindIds("outdated", outdated));
    }
}
