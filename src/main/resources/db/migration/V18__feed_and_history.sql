-- The time of the last commit, for a table with loadedAt, a feed or a history. It rises whatever the clock does.
create table commit_time (
    table_id bigint primary key references lake_table on delete cascade,
    at       timestamptz not null
);

-- A reader of the change feed can go on from any commit between these two, both included.
create table feed_state (
    table_id     bigint primary key references lake_table on delete cascade,
    last_pruned  bigint not null,
    last_commit  bigint not null,
    -- The feed has been off, and the next commit starts it anew.
    interrupted  boolean not null
);

create table history_state (
    table_id bigint primary key references lake_table on delete cascade,
    -- Stands for the settings that rank and date the stored changes. Or, where versions are differences between
    -- states, says whether those bear dates.
    ranking  text not null,
    -- The time of the last such state.
    reached  timestamptz
);

-- The files that versions come from. Unlike those of the ledger, they stay, and their ids are given out once.
create table history_file (
    table_id bigint not null references lake_table on delete cascade,
    file_id  integer not null,
    path     text collate "C" not null,
    role     text not null,
    hour     timestamptz,
    -- Each version of an initial file is a file of its own. Empty for any other.
    version  text not null,
    primary key (table_id, file_id)
);
create index on history_file (table_id, md5(path));

create table history_truncate (
    table_id     bigint not null,
    file_id      integer not null,
    line         bigint not null,
    change_order bytea not null,
    at           timestamptz not null,
    primary key (table_id, file_id, line),
    foreign key (table_id, file_id) references history_file on delete cascade
);
