-- The attempts that ended in an error that may pass, and those that an instance gave up as it stopped. Any other
-- earlier attempt was interrupted.
alter table job add column retries integer not null default 0;
alter table job add column handovers integer not null default 0;

-- Set while a job that has been handed back waits for its next attempt.
alter table job add column retry_at timestamptz;
