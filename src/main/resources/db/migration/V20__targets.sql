-- Where each table lies under the definition that is in force. Only a definition that may have a target is parsed.
create view table_target as
select t.id as table_id, coalesce(target ->> 'schema', s.name) as schema_name, coalesce(target ->> 'table', t.name) as table_name
from lake_table t
join source s on s.id = t.source_id,
lateral (select case when strpos(t.definition, '"target":') > 0 then cast(t.definition as json) -> 'target' end) parsed (target);

-- What a takeover needs to know of a table whose definition was deleted without its rows. The id is that in its mark.
create table left_table (
    table_id      bigint primary key,
    source_name   text not null,
    table_name    text not null,
    definition    text not null,
    added_columns text not null,
    -- As commit_time and feed_state had them.
    committed_at  timestamptz,
    last_pruned   bigint,
    last_commit   bigint,
    interrupted   boolean
);

-- Its rows of history_file, which its versions go on citing.
create table left_history_file (
    table_id bigint not null references left_table on delete cascade,
    file_id  integer not null,
    path     text collate "C" not null,
    role     text not null,
    hour     timestamptz,
    version  text not null,
    primary key (table_id, file_id)
);

-- The names that a table's definitions had before it was taken over. Their refreshes may quote its rows.
create table former_name (
    source_name   text not null,
    table_name    text not null,
    former_source text not null,
    former_table  text not null,
    primary key (source_name, table_name, former_source, former_table)
);
