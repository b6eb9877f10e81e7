-- The earliest date of a file that waited for its marker or to settle. A scheduled refresh looks back that far.
alter table table_state add column waiting_from timestamptz;
