-- Null for the schedule.
alter table refresh add column requested_by text;
alter table refresh add column canceled_by text;

-- A dry run or a verify. Such a job says nothing about its table's status, and its edit never comes into force.
alter table job add column read_only boolean not null default false;
alter table job add column engine text not null default 'LOCAL';

-- When a file last came that had not been seen before.
alter table table_state add column last_file_at timestamptz;
update table_state s set last_file_at = (select max(applied_at) from ledger where table_id = s.table_id);
-- The undeclared columns of applied files, in lower case. One that is added later needs a backfill.
alter table table_state add column ignored_columns text[] not null default '{}';

-- Apart from lake_table, whose row a commit keeps locked.
create table pause (
    table_id   bigint primary key references lake_table on delete cascade,
    -- Null while the table is paused.
    resumed_at timestamptz
);

-- Rows or remembered deletes that an earlier version of the file decided have had to stay, and still name it.
alter table ledger add column outlived boolean not null default false;

create table skipped_file (
    table_id   bigint not null references lake_table on delete cascade,
    path       text collate "C" not null,
    version    text not null,
    skipped_by text not null,
    skipped_at timestamptz not null,
    primary key (table_id, path)
);

-- Who changed what. It goes by names, so that it outlives what was deleted.
create table edit (
    id            bigint generated always as identity primary key,
    source_name   text not null,
    -- Null for an edit of the source itself.
    table_name    text,
    action        text not null,
    definition    text,
    relative_path text,
    refresh_id    uuid,
    edited_by     text not null,
    edited_at     timestamptz not null
);
create index on edit (source_name, id);
