-- name: stored
SELECT sentence_id << 16 | position, vector
FROM _store.use_vectors SEMI JOIN query_table($places) USING (sentence_id, position)
WHERE encoder = $encoder AND lemma_id BETWEEN $first_lemma AND $last_lemma;

-- name: store
INSERT INTO _store.use_vectors SELECT $encoder, lemma_id, sentence_id, position, vector FROM query_table($vectors);

-- name: lemmas
SELECT lemma_id, lemma FROM _store.lemmas SEMI JOIN query_table($wanted) USING (lemma_id);
