-- The snapshot of its Iceberg table that a table's rows reflect. Written in the commit of those rows.
create table iceberg_position (
    table_id    bigint primary key references lake_table on delete cascade,
    table_uuid  text not null,
    snapshot_id bigint,
    metadata    text not null,
    columns     text[] not null
);
