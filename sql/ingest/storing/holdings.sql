-- name: holdings
SELECT
    source_id, path, name, folder, digest, options, location,
    removed.source_id IS NOT NULL OR digest = '',
    removed.source_id IS NOT NULL AND source_id NOT IN (SELECT source_id FROM query_table($documents)),
    coalesce(removed.only_name = name, false)
FROM query_table($sources)
LEFT JOIN (
    SELECT source_id, CASE count(*) WHEN 1 THEN any_value(name) END AS only_name FROM query_table($removals) GROUP BY source_id
) AS removed USING (source_id)
ORDER BY source_id;

-- name: renamed
SELECT source_id, old.name AS old_name, new.name::VARCHAR AS new_name
FROM _store.sources AS old JOIN query_table($sources) AS new USING (source_id)
WHERE old.name <> new.name;

-- name: count
SELECT count(*) FROM query_table($rows);

-- name: rename_documents
UPDATE _store.documents AS own SET name = _store.renamed(name, old_name, new_name)
FROM query_table($renamed) AS renamed WHERE own.source_id = renamed.source_id;

-- name: rename_descriptions
UPDATE _store.descriptions AS own SET name = _store.renamed(name, old_name, new_name)
FROM query_table($renamed) AS renamed WHERE own.source_id = renamed.source_id;

-- name: rename_removals
UPDATE _store.removals AS own SET name = _store.renamed(name, old_name, new_name)
FROM query_table($renamed) AS renamed WHERE own.source_id = renamed.source_id;

-- name: save
DELETE FROM _store.sources WHERE source_id IN (SELECT source_id FROM query_table($sources));
INSERT INTO _store.sources BY NAME FROM query_table($sources);

-- name: forget
DELETE FROM _store.sources WHERE source_id IN (SELECT unnest($sources));
DELETE FROM _store.descriptions WHERE source_id IN (SELECT unnest($sources));
DELETE FROM _store.removals WHERE source_id IN (SELECT unnest($sources));
