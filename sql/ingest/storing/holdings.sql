-- name: sources
SELECT source_id, path, name, folder, digest, options FROM _store.sources;

-- name: save_sources
DELETE FROM _store.sources WHERE source_id IN (SELECT source_id FROM query_table($sources));
INSERT INTO _store.sources BY NAME FROM query_table($sources);

-- name: documents_of
SELECT document_id FROM _store.documents WHERE source_id IN (SELECT unnest($sources)) AND document_id <= $last;
