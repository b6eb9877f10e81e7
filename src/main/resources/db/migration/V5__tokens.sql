-- Only the SHA-512 of a token is kept. A token has 256 random bits, so a slow hash would add nothing.
create table token (
    id         uuid primary key,
    position   bigint generated always as identity unique,
    name       text not null,
    hash       bytea not null unique,
    scopes     text[] not null,
    -- Null for all sources. These are names, so a token may be made before its source.
    sources    text[],
    expires_at timestamptz,
    created_at timestamptz not null,
    created_by text not null
);
