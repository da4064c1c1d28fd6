-- name: lemmas
SELECT lemma_id, any_value(pos) <> 'PUNCT' AS is_word, sum(frequency)::BIGINT AS frequency
FROM (
    SELECT type_id, count(*) AS frequency
    FROM (SELECT unnest(types) AS type_id FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id))
    GROUP BY type_id
)
JOIN query_table($types) USING (type_id)
GROUP BY lemma_id;

-- name: pairs
-- A word's code is its lemma id for a collocate, minus that for a verb, and 0 for any other word.
WITH coding AS (
    SELECT list(
        CASE
            WHEN pos = 'VERB' THEN -lemma_id
            WHEN pos IN ('NOUN', 'PROPN', 'ADV') THEN lemma_id
            WHEN pos <> 'PUNCT' THEN 0
        END ORDER BY type_id
    ) AS codes
    FROM query_table($types)
),
sentence_words AS (
    SELECT list_filter(list_select(codes, types), lambda code: code IS NOT NULL) AS words
    FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id), coding
),
each_word AS (
    SELECT words, unnest(words) AS code, generate_subscripts(words, 1) AS place FROM sentence_words
),
in_window AS (
    SELECT -code AS verb_id, unnest(words[greatest(place + $first, 1) : place + $last]) AS collocate_id
    FROM each_word
    WHERE code < 0
)
SELECT verb_id, collocate_id, count(*) AS frequency
FROM in_window
WHERE collocate_id > 0
GROUP BY verb_id, collocate_id;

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
