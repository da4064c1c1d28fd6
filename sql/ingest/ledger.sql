-- name: sources
SELECT source_id, path, name, folder, digest, options FROM _store.sources;

-- name: save_sources
DELETE FROM _store.sources WHERE source_id IN (SELECT source_id FROM changed_sources);
INSERT INTO _store.sources BY NAME FROM changed_sources;
