-- name: last_type
SELECT coalesce(max(type_id), 0) FROM query_table($types);

-- name: passing
SELECT type_id FROM query_table($types)
WHERE _store.passes(_store.attribute($attribute, form, lemma, pos, tag, relation), $value, $flags);

-- name: codes
SELECT type_id, hash(_store.folded(_store.attribute($attribute, form, lemma, pos, tag, relation), $flags)) AS code
FROM query_table($types);

-- name: share
SELECT coalesce(sum(frequency), 0) / (SELECT greatest(words, 1) FROM _store.corpus)
FROM _store.lemma_counts
WHERE lemma_id IN (SELECT lemma_id FROM _store.types SEMI JOIN query_table($types) USING (type_id));

-- name: documents
SELECT document_id FROM query_table($documents);

-- name: documents_passing
SELECT document_id
FROM (SELECT document_id, COLUMNS(lambda name: name = $field)::VARCHAR AS text FROM documents)
WHERE _store.passes(text, $value, $flags);

-- name: sentences
SELECT sentence_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id);
