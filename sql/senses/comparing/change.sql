-- name: shared
SELECT count(*) FROM query_table($before) SEMI JOIN query_table($after) USING (document_id);

-- name: documents
SELECT document_id FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id) ORDER BY sentence_id;
