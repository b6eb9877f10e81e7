-- A table that has erased keys. It goes by the table's name, so that it outlives a definition that is deleted.
create table erasure_list (
    id           bigint generated always as identity primary key,
    schema_name  text not null,
    table_name   text not null,
    -- The key's columns and how they are read. Under any others the hashes would match no row.
    key_shape    text not null,
    -- Tells whether a service has the secret that the hashes were made with.
    secret_check bytea not null,
    unique (schema_name, table_name)
);

create table erasure (
    list_id  bigint not null references erasure_list on delete cascade,
    key_hash bytea not null,
    primary key (list_id, key_hash)
);

-- The keys of an erasure, encrypted, for as long as it has not committed or ended.
alter table job add column sealed_keys text check (sealed_keys is null or finished_at is null);

-- These may quote a row, so PostgreSQL is to keep no samples of them. Giving a column its type again discards those
-- that it has, and rewrites nothing. A view on the column forbids that.
do $$
declare
    quoting record;
begin
    for quoting in
        select * from (values ('bad_row', 'raw', 'text'), ('bad_row', 'reason', 'text'), ('bad_row', 'key_digest', 'uuid'),
                              ('key_in_doubt', 'key', 'text[]'), ('key_in_doubt', 'at', 'timestamptz'),
                              ('key_in_doubt', 'change_order', 'bytea'), ('standing_warning', 'warning', 'text'),
                              ('refresh', 'request', 'text'), ('job', 'outcome', 'text'), ('job', 'error', 'text'),
                              ('job', 'sealed_keys', 'text')) each (relation, name, type)
    loop
        execute format('alter table %I alter column %I set statistics 0', quoting.relation, quoting.name);
        begin
            execute format('alter table %I alter column %I type %s', quoting.relation, quoting.name, quoting.type);
        exception when feature_not_supported then
            null;
        end;
    end loop;
end $$;
