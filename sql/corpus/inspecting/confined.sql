-- name: confine
SET temp_directory = '';
SET memory_limit = '2GB';
SET autoinstall_known_extensions = false;
SET autoload_known_extensions = false;
SET enable_external_access = false;
-- Without this, the database's own file and log could still be opened by name.
SET disabled_filesystems = 'LocalFileSystem';
SET lock_configuration = true;

-- name: is_plain_condition
SELECT json_array_length(tree, '$.statements') = 1
    AND (tree ->> '$.statements[0].node.from_table.type') = 'EMPTY'
    AND NOT contains(tree::VARCHAR, '"class":"SUBQUERY"')
FROM (SELECT json_serialize_sql('SELECT ' || $condition::VARCHAR) AS tree);
