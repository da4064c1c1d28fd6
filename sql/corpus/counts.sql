-- name: lemmas
SELECT lemma_id, any_value(pos) <> 'PUNCT' AS is_word, sum(frequency)::BIGINT AS frequency
FROM (
    SELECT type_id, count(*) AS frequency
    FROM (SELECT unnest(types) AS type_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id))
    GROUP BY type_id
)
JOIN _store.types USING (type_id)
GROUP BY lemma_id;

-- name: words
SELECT coalesce(sum(frequency), 0)::BIGINT FROM query_table($lemmas) WHERE is_word;

-- name: stored
SELECT words, compacted_pairs = (SELECT count(*) FROM _store.pair_counts) FROM _store.corpus;

-- name: common_words
SELECT lemma_id, lemmas.lemma, class, sum(uses)::BIGINT AS frequency
FROM (
    SELECT type_id, count(*) AS uses
    FROM (SELECT unnest(types) AS type_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id))
    GROUP BY type_id
)
JOIN _store.types USING (type_id)
JOIN _store.lemmas USING (lemma_id)
WHERE pos IN $classes AND regexp_matches(lemmas.lemma, '^\pL')
GROUP BY ALL
HAVING frequency >= $least
ORDER BY frequency DESC, lemmas.lemma, class;
