-- name: named
SELECT given, document_id
FROM (SELECT unnest($names) AS given, unnest($paths) AS given_path), _store.documents
JOIN _store.sources USING (source_id)
SEMI JOIN query_table($documents) USING (document_id)
WHERE given IN (documents.name, sources.name)
    OR path = given_path
    OR starts_with(sources.name, given || '/')
    OR starts_with(path, given_path || '/')
    OR (regexp_matches(given, '[*?]') AND (documents.name GLOB given OR path GLOB given_path));

-- name: unmatched
SELECT unnest($names) EXCEPT SELECT given FROM query_table($named);

-- name: each_once
SELECT DISTINCT document_id FROM query_table($documents);

-- name: sources_of
SELECT DISTINCT source_id FROM _store.documents SEMI JOIN query_table($documents) USING (document_id);

-- name: forget_sources
UPDATE _store.sources SET digest = '' WHERE source_id IN (FROM query_table($sources));
DELETE FROM _store.sources
WHERE source_id IN (FROM query_table($sources)) AND source_id NOT IN (SELECT source_id FROM _store.documents);
DELETE FROM _store.descriptions WHERE source_id NOT IN (SELECT source_id FROM _store.sources);
