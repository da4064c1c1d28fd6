-- name: stored
SELECT key, vector FROM _store.gloss_vectors SEMI JOIN query_table($keys) USING (key) WHERE encoder = $encoder;

-- name: store
INSERT INTO _store.gloss_vectors SELECT $encoder, key, vector FROM query_table($rows);
