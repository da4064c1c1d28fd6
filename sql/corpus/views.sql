SELECT view_name AS name, 'view' AS kind, comment
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
UNION ALL
SELECT concat(function_name, '(', array_to_string(parameters, ', '), ')'), 'macro', comment
FROM duckdb_functions()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
ORDER BY kind DESC, name
