-- The token or client secret of the source's Iceberg catalog, encrypted.
alter table source add column sealed_catalog_secret text;
