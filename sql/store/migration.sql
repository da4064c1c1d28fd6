-- name: installed
FROM _store.corpus;

-- name: count_tables
SELECT count(*) FROM information_schema.tables;

-- name: private_logic
SELECT 'DROP VIEW _store.' || view_name
FROM duckdb_views() WHERE database_name = current_database() AND schema_name = '_store'
UNION
SELECT concat('DROP MACRO ', CASE function_type WHEN 'table_macro' THEN 'TABLE ' END, '_store.', function_name)
FROM duckdb_functions() WHERE database_name = current_database() AND schema_name = '_store';

-- name: record
UPDATE _store.corpus SET schema_version = $version, logic_digest = $digest;
