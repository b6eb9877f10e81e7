package dev.highwater.store.history;

import dev.highwater.store.diff.Comparisons;
import java.util.List;

/** Keeps versions whose order can no longer be compared with that of new changes. They keep their times, and come first. */
record Freezing(Versions versions) {

    void freezeAll() {
        versions.run("""
                update {history} set (_hw_order, _hw_at, _hw_unchanged) = ('', _hw_valid_from, null) where _hw_order <> '';
                delete from {hidden};
                delete from highwater.history_truncate where table_id = {id}""");
    }

    /** The files tell more of a key than the states of the table did, from its first incoming change on. */
    void yieldToIncoming(List<Integer> initial) {
        versions.keep(
                "_hw_told",
                versions.sql(
                                "select {key}, min(_hw_at) as _hw_at from _hw_incoming where _hw_source <> all({initial}) group by {key}")
                        .bindIds("initial", initial));
        versions.run("""
                delete from {history} version using _hw_told told
                where ({version.key}) = ({told.key}) and _hw_source = 0 and _hw_valid_from >= told._hw_at;
                update {history} version set _hw_valid_to = told._hw_at from _hw_told told
                where ({version.key}) = ({told.key}) and _hw_source = 0 and _hw_valid_to > told._hw_at""");
    }

    /**
     * A change log's initial rows rank before all of its changes, but those of a new export come after the changes of the
     * files that it has made needless.
     */
    void freezeBefore(List<Integer> initial, List<Integer> outdated) {
        versions.keep(
                "_hw_exported", versions.sql("""
                select {key}, coalesce(nullif(max(_hw_at), '-infinity'), 'infinity') as _hw_at
                from _hw_incoming change
                where _hw_source = any({initial})
                  and exists (select from {history} version
                              where ({version.key}) = ({change.key}) and version._hw_source = any({outdated}) and version._hw_valid_from > '-infinity')
                group by {key}""").bindIds("outdated", outdated).bindIds("initial", initial));

        versions.session().run(versions.sql("""
                update {history} version set (_hw_order, _hw_at, _hw_unchanged) = ('', _hw_valid_from, null)
                from _hw_exported exported
                where ({version.key}) = ({exported.key}) and _hw_valid_from < exported._hw_at
                  and _hw_source = any({outdated}) and _hw_order <> ''""").bindIds("outdated", outdated));
        versions.session().run(versions.sql("""
                delete from {hidden} change using _hw_exported exported
                where ({change.key}) = ({exported.key}) and change._hw_at < exported._hw_at and _hw_source = any({outdated})""").bindIds("outdated", outdated));
    }

    /**
     * An incoming change that is earlier than a frozen open version would start with it, and so take its place. Unless the two are
     * alike, the version therefore ends with the first later change, or else now.
     */
    void endOvertaken() {
        versions.session().run(versions.sql("""
                update {history} version set _hw_valid_to = coalesce(met._hw_next, greatest({now}, _hw_valid_from + interval '1 microsecond'))
                from (select present.ctid as _hw_address, min(winner._hw_at) filter (where winner._hw_at > present._hw_valid_from) as _hw_next,
                             bool_or(winner._hw_at < present._hw_valid_from) as _hw_is_overtaken,
                             bool_or(winner._hw_op = {UPSERT} and not {changed}) as _hw_recurs
                      from {history} present join _hw_incoming winner on ({winner.key}) = ({present.key})
                      where present._hw_order = '' and present._hw_valid_to is null group by present.ctid) met
                where version.ctid = met._hw_address and _hw_is_overtaken and (_hw_next is not null or not _hw_recurs)""").with("changed", Comparisons.valuesDiffer(versions.spec())));
    }
}
