-- Remembered deletes and staging: one table or more for each of the users' tables.
create schema if not exists highwater_data;

-- Definitions are kept as text, because jsonb would respell their numbers.
create table source (
    id              bigint generated always as identity primary key,
    name            text not null unique,
    definition      text not null,
    next_refresh_at timestamptz
);

create table lake_table (
    id         bigint generated always as identity primary key,
    source_id  bigint not null references source,
    name       text not null,
    definition text not null,
    revision   integer not null,
    unique (source_id, name)
);

-- Written in the commit of a table's rows. A table has a state once it has been loaded.
create table table_state (
    table_id         bigint primary key references lake_table on delete cascade,
    row_count        bigint not null,
    processed_until  timestamptz,
    cutoff           timestamptz,
    fully_listed_at  timestamptz,
    added_columns    text not null,
    backfill_columns text[] not null
);

-- Added to a user's table by the attempt with this tag, ahead of a commit that has not come yet.
create table provisional_column (
    table_id bigint not null references lake_table on delete cascade,
    name     text not null,
    tag      text not null,
    primary key (table_id, name)
);

create table ledger (
    table_id      bigint not null references lake_table on delete cascade,
    file_id       integer not null,
    path          text collate "C" not null,
    role          text not null check (role in ('FULL', 'UPSERTS', 'DELETES')),
    hour          timestamptz,
    version       text not null,
    bytes         bigint not null,
    row_count     bigint not null,
    bad_row_count bigint not null,
    range_first   timestamptz,
    range_last    timestamptz,
    partial       boolean not null,
    gone          boolean not null,
    -- No longer part of the table, but rows that moved to another FullData file still name it.
    retired       boolean not null,
    refresh_id    uuid not null,
    applied_at    timestamptz not null,
    primary key (table_id, file_id),
    check ((file_id < 0) = (role = 'FULL'))
);
create index on ledger (table_id, hour);

-- Settles a tie of timestamps: by hour, then a delete over an upsert, then by path. A file's new version replaces its old.
create function outranks(of_table bigint, challenger integer, holder integer) returns boolean
    language sql stable parallel safe
    return (select (coalesce(c.hour, '-infinity'), c.role = 'DELETES', c.path)
                >= (coalesce(h.hour, '-infinity'), h.role = 'DELETES', h.path)
            from ledger c, ledger h
            where (c.table_id, c.file_id) = (of_table, challenger) and (h.table_id, h.file_id) = (of_table, holder));

create table bad_row (
    table_id    bigint not null references lake_table on delete cascade,
    file_id     integer not null,
    line        bigint not null,
    column_name text,
    reason      text not null,
    raw         text not null,
    primary key (table_id, file_id, line)
);

create table partition_state (
    table_id     bigint not null references lake_table on delete cascade,
    starts_at    timestamptz not null,
    row_count    bigint not null,
    refresh_id   uuid not null,
    refreshed_at timestamptz not null,
    primary key (table_id, starts_at)
);

create table refresh (
    id              uuid primary key,
    position        bigint generated always as identity,
    source_id       bigint not null references source on delete cascade,
    trigger         text not null,
    request         text not null,
    idempotency_key text,
    queued_at       timestamptz not null,
    unique (source_id, idempotency_key)
);
create index on refresh (source_id, position);

-- One table's part of a refresh. The unfinished jobs are the queue.
create table job (
    id               bigint generated always as identity primary key,
    refresh_id       uuid not null references refresh on delete cascade,
    table_id         bigint references lake_table on delete set null,
    table_name       text not null,
    -- A definition that comes into force with this job's commit.
    edit             text,
    status           text not null default 'QUEUED',
    -- Raised by every claim. Only the holder of the latest claim can commit.
    attempt          integer not null default 0,
    lease_until      timestamptz,
    cancel_requested boolean not null default false,
    started_at       timestamptz,
    finished_at      timestamptz,
    phase            text not null default 'QUEUED',
    files_done       integer not null default 0,
    files_total      integer not null default 0,
    bytes_done       bigint not null default 0,
    bytes_total      bigint not null default 0,
    rows_read        bigint not null default 0,
    cpu_seconds      double precision not null default 0,
    wall_seconds     double precision not null default 0,
    -- Written in the commit of the rows, so a job that has one is never run again.
    outcome          text,
    error            text
);
create index on job (refresh_id);
create index on job (table_id, id);
create index on job (table_id, id) where finished_at is null;
create index on job (table_id, id) where status = 'SUCCEEDED';
create index on job (finished_at);

create table job_file (
    job_id      bigint not null references job on delete cascade,
    position    integer not null,
    path        text not null,
    status      text not null,
    row_count   bigint not null,
    bytes       bigint not null,
    worker      text,
    started_at  timestamptz,
    finished_at timestamptz,
    primary key (job_id, position)
);
