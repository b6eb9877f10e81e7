-- The version of its Delta table that a table's rows reflect. Written in the commit of those rows.
create table delta_position (
    table_id       bigint primary key references lake_table on delete cascade,
    delta_table_id text not null,
    version        bigint not null,
    commit_version text not null,
    columns        text[] not null
);

-- Of a retired data file that rows still name: the file which holds those rows now.
alter table ledger add column heir integer check (heir is null or retired);
