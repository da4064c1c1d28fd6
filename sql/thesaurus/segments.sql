-- name: given_content_words
WITH content AS (FROM _store.frequencies WHERE class IN ('NOUN', 'VERB', 'ADJ'))
SELECT
    counted_lemma,
    arg_max(given_types.lemma_id, (coalesce(frequency, 0), given_types.lemma_id)),
    coalesce(max(frequency) / (SELECT sum(frequency) FROM content), 0),
    list(type_id - 1)
FROM query_table($types) AS given_types LEFT JOIN content USING (lemma_id)
WHERE given_types.class IN ('NOUN', 'VERB', 'ADJ') AND regexp_matches(counted_lemma, '^\pL.|^\p{Lo}')
GROUP BY counted_lemma
ORDER BY counted_lemma;
