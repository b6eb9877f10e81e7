-- Tells whether a service has the secret that a table's hashed columns were made with.
alter table table_state add column hash_check bytea;
