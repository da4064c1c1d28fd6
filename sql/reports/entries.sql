-- name: sources
SELECT sentence_id, documents.*
FROM _store.sentences JOIN documents USING (document_id)
WHERE sentence_id IN (SELECT unnest($sentences::BIGINT[]));

-- name: headwords
SELECT word, pos FROM _store.current_entries ORDER BY word, pos;
