-- name: types
SELECT place AS type_id, given.* EXCLUDE (place), coalesce(lemma_id, 0) AS lemma_id
FROM _store.split_keys($keys) AS given
LEFT JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND given.class = lemmas.class;

-- name: sentences
SELECT sentence_id, 0 AS document_id, list(type_id ORDER BY place) AS types, list(head ORDER BY place) AS heads
FROM query_table($tokens)
GROUP BY sentence_id;
