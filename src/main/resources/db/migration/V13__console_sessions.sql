-- The first two have the names and columns that Spring Session asks for. Its times are milliseconds since 1970.
create table console_session (
    primary_id            text primary key,
    -- The cookie holds this sealed under the secret key, so reading it here signs nobody in.
    session_id            text not null unique,
    creation_time         bigint not null,
    last_access_time      bigint not null,
    max_inactive_interval integer not null,
    expiry_time           bigint not null,
    principal_name        text
);

create table console_session_attributes (
    session_primary_id text not null references console_session on delete cascade,
    attribute_name     text not null,
    -- Sealed under the secret key.
    attribute_bytes    bytea not null,
    primary key (session_primary_id, attribute_name)
);

-- The forms that a session has open. Each is a row, so that a change can lock it.
create table console_draft (
    session_id text not null references console_session (session_id) on delete cascade on update cascade,
    id         text not null,
    sealed     text not null,
    changed_at timestamptz not null default now(),
    primary key (session_id, id)
);
