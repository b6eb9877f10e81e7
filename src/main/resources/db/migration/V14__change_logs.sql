-- What ranks the change that was taken back, where that is a change log's.
alter table key_in_doubt add column change_order bytea;

-- The greatest truncate in a file of a change log.
create table truncation (
    table_id     bigint not null,
    file_id      integer not null,
    change_order bytea not null,
    line         bigint not null,
    primary key (table_id, file_id),
    foreign key (table_id, file_id) references ledger on delete cascade
);

-- For each value that a key's deciding upsert left unchanged, the greatest change that gives one or deletes the key.
-- Without any, the order is empty and the file is 0.
create table value_origin (
    table_id     bigint not null references lake_table on delete cascade,
    key_digest   bytea not null,
    column_name  text not null,
    change_order bytea not null,
    file_id      integer not null,
    line         bigint not null,
    -- Whether the row has the value, lacks it, or is kept out by the filter.
    state        text not null check (state in ('KNOWN', 'UNKNOWN', 'FILTERED')),
    primary key (table_id, key_digest, column_name)
);
create index on value_origin (table_id, column_name) where state = 'UNKNOWN';
