package dev.highwater.store.history;

import dev.highwater.model.LedgerEntry;
import dev.highwater.store.sql.Sql;
import java.util.List;
import java.util.Set;

/** The files that changes come from, under ids of the history's own: the ledger forgets a file, and gives its id out again. */
record HistoryFiles(Versions versions) {
    /** Another export in the place of an initial file does not take back what the former one said of its time. */
    private static final String SAME_FILE = """
            known.table_id = {id} and md5(known.path) = md5(file.path) and (known.path, known.role) = (file.path, file.role)
            and (file.role <> 'FULL' or known.version = file.version)""";

    /**
     * The ids of the files that a commit has read.
     *
     * @param again those that the history has seen before
     * @param byLedgerId each at the place of its file's id in the ledger, counted from {@code lowestLedgerId}
     */
    record Sources(List<Integer> again, List<Integer> initial, int lowestLedgerId, List<Integer> byLedgerId) {

        List<Integer> newInitial() {
            Set<Integer> known = Set.copyOf(again);
            return initial.stream().filter(source -> !known.contains(source)).toList();
        }

        /** The id for a {@code _hw_file}. A join with a temporary table in its place could not run in parallel. */
        Sql ofFile() {
            return Sql.of("(cast({ids} as integer[]))[_hw_file - {lowest} + 1]")
                    .bindIds("ids", byLedgerId)
                    .bind("lowest", lowestLedgerId);
        }
    }

    /** Enters the files, and fills {@code _hw_files}, which gives the {@code _hw_source} for each {@code _hw_file}. */
    Sources enter(List<LedgerEntry> files) {
        enter(Sql.of(
                        "select * from unnest({ids}, {paths}, {roles}, {hours}, {versions}) file (file_id, path, role, hour, version)")
                .bindEach("ids", "integer", files, LedgerEntry::id)
                .bindEach("paths", "text", files, LedgerEntry::path)
                .bindEach("roles", "text", files, LedgerEntry::role)
                .bindEach("hours", "timestamptz", files, LedgerEntry::hour)
                .bindEach("versions", "text", files, LedgerEntry::version));
        return new Sources(
                ids(Sql.text("select _hw_source from _hw_files where _hw_is_known")),
                ids(Sql.text("select _hw_source from _hw_files where _hw_role = 'FULL'")),
                files.stream().mapToInt(LedgerEntry::id).min().orElse(0),
                ids(Sql.text("""
                        select coalesce(_hw_source, 0)
                        from generate_series((select min(_hw_file) from _hw_files), (select max(_hw_file) from _hw_files)) each (_hw_file)
                        left join _hw_files using (_hw_file) order by _hw_file""")));
    }

    /** The same for the ledger's files that this table of changes names. */
    void enterFilesOf(String changes) {
        versions.run("drop table if exists pg_temp._hw_files");
        enter(versions.sql(
                        "select * from highwater.ledger where table_id = {id} and file_id in (select _hw_file from {changes})")
                .with("changes", changes));
    }

    /** For a history that is made anew. */
    void clear() {
        versions.run("delete from highwater.history_file where table_id = {id}");
    }

    /** Those that no longer count for the table, which its ledger must show. */
    List<Integer> outdated() {
        return ids(sql("""
                select file_id from highwater.history_file known
                where table_id = {id} and file_id not in (select _hw_source from _hw_files)
                  and not exists (select from highwater.ledger file where file.table_id = {id} and not file.retired and {sameFile})"""));
    }

    private void enter(Sql files) {
        versions.keep("_hw_files", sql("""
                select file.file_id as _hw_file, file.path as _hw_path, file.role as _hw_role, file.hour as _hw_hour,
                       case when file.role = 'FULL' then file.version else '' end as _hw_version, known.file_id is not null as _hw_is_known,
                       coalesce(known.file_id,
                                (select coalesce(max(file_id), 0) from highwater.history_file where table_id = {id})
                                + cast(row_number() over (partition by known.file_id) as integer)) as _hw_source
                from ({files}) file left join highwater.history_file known on {sameFile}""").with("files", files));
        versions.run("""
                insert into highwater.history_file as known
                select distinct on (_hw_source) {id}, _hw_source, _hw_path, _hw_role, _hw_hour, _hw_version from _hw_files
                on conflict (table_id, file_id) do update set hour = excluded.hour where known.hour is distinct from excluded.hour""");
        versions.run("analyze _hw_files (_hw_file)");
    }

    private Sql sql(String template) {
        return versions.sql(template).with("sameFile", versions.sql(SAME_FILE));
    }

    private List<Integer> ids(Sql query) {
        return versions.session().list(query, (row, number) -> row.getInt(1));
    }
}
