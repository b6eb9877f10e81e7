-- The secret of the source's credentials, encrypted. Its definition holds the rest of them.
alter table source add column sealed_secret text;
