-- name: documents
SELECT document_id FROM query_table($documents);

-- name: documents_passing
SELECT document_id
FROM (SELECT document_id, COLUMNS(lambda name: name = $field)::VARCHAR AS text FROM documents)
WHERE _store.passes(text, $value, $flags);

-- name: sentences
SELECT sentence_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id);
