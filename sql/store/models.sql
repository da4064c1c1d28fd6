-- name: state
SELECT models.revision = corpus.revision AND version = $version, settings
FROM _store.models, _store.corpus WHERE model = $model;

-- name: revision
SELECT revision FROM _store.models WHERE model = $model AND version = $version;

-- name: replace
DELETE FROM _store.models WHERE model = $model;
DELETE FROM _store.arrays WHERE model = $model;
DELETE FROM _store.vectors WHERE model = $model;
INSERT INTO _store.models SELECT $model, revision, $settings, $version FROM _store.corpus;

-- name: add_arrays
INSERT INTO _store.arrays VALUES ($model, $content);

-- name: arrays
SELECT content FROM _store.arrays WHERE model = $model;

-- name: add_vectors
INSERT INTO _store.vectors SELECT $model, code, scale, vector FROM query_table($vectors);

-- name: clear_vectors
DELETE FROM _store.vectors WHERE model = $model;

-- name: all_vectors
SELECT code, scale, vector FROM _store.vectors WHERE model = $model;

-- name: some_vectors
SELECT code, scale, vector FROM _store.vectors SEMI JOIN query_table($codes) USING (code) WHERE model = $model;
