-- Highwater has every table analyzed, since its profile comes from the statistics.
alter table unanalyzed_change
    -- Null while the statistics may hold values of rows that have been rewritten or erased.
    add column analyzed_at  timestamptz,
    -- The table's relnatts when it was last analyzed, or null to have it analyzed whatever has changed.
    add column column_count smallint,
    -- Rises with each analysis and each rewrite, so that an analysis which either has overtaken is not recorded.
    add column generation   bigint not null default 0;

insert into unanalyzed_change (table_id, row_count)
select table_id, 0 from table_state
on conflict do nothing;
