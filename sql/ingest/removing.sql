-- name: documents
SELECT source_id, list(document_id ORDER BY document_id), list(name ORDER BY document_id)
FROM _store.documents SEMI JOIN query_table($documents) USING (document_id)
GROUP BY source_id
ORDER BY source_id;

-- name: each_once
SELECT DISTINCT document_id FROM query_table($documents);
