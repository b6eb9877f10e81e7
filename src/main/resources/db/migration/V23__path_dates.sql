-- The date in the path of a file that belongs to no hour. It ranks nothing, and only lets a lookback pass over old files.
alter table ledger add column path_date timestamptz;

drop index ledger_table_id_hour_idx;
create index ledger_by_time on ledger (table_id, hour, path_date);
