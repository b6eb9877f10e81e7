-- The webhooks of a source's definition, each with its secret encrypted.
create table webhook (
    id            bigint generated always as identity primary key,
    source_id     bigint not null references source on delete cascade,
    url           text not null,
    events        text[] not null,
    sealed_secret text not null,
    unique (source_id, url)
);

-- The outbox: one event on its way to one webhook.
create table delivery (
    id              uuid primary key default gen_random_uuid(),
    position        bigint generated always as identity,
    webhook_id      bigint not null references webhook on delete cascade,
    event           text not null,
    payload         text not null,
    created_at      timestamptz not null,
    -- Raised by every claim. Only the holder of the latest claim can record a result.
    attempts        integer not null default 0,
    lease_until     timestamptz,
    last_attempt_at timestamptz,
    -- Null once it has been delivered or given up.
    next_attempt_at timestamptz,
    -- Why the last attempt failed.
    error           text,
    status          text not null generated always as (
        case when next_attempt_at is not null then 'PENDING' when error is null then 'DELIVERED' else 'FAILED' end) stored
);
create index on delivery (webhook_id, position);
create index on delivery (next_attempt_at, position) where next_attempt_at is not null;
create index on delivery (webhook_id) where lease_until is not null;
create index on delivery (webhook_id) where status <> 'DELIVERED';
create index on delivery (created_at);

-- Set by the statement that puts the refresh's end into the outbox. What has ended by now is no news.
alter table refresh add column announced boolean not null default true;
alter table refresh alter column announced set default false;
update refresh set announced = false where id in (select refresh_id from job where finished_at is null);
create index on refresh (position) where not announced;

-- The latest spell without new files that has been announced for a table, named by its beginning.
create table stale_episode (
    table_id bigint primary key references lake_table on delete cascade,
    since    timestamptz not null
);
