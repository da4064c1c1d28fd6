-- name: written_sentences
WITH wanted AS MATERIALIZED (
    SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id)
),
spelt AS MATERIALIZED (
    SELECT type_id, _store.as_written(form, written) AS written FROM _store.types SEMI JOIN wanted USING (type_id)
),
named AS MATERIALIZED (
    SELECT document_id, name FROM _store.documents SEMI JOIN wanted USING (document_id)
)
SELECT sentence_id, any_value(name), list(written ORDER BY position)
FROM wanted JOIN spelt USING (type_id) JOIN named USING (document_id)
GROUP BY sentence_id;

-- name: example_scores
WITH words AS (
    SELECT sentence_id, len(types) AS length, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id)
),
faults AS (
    SELECT
        type_id,
        CASE
            WHEN pos IN ('SYM', 'X') OR (pos = 'PUNCT' AND form NOT IN ('.', ',', '?', '!', '。', '、')) THEN 1.5
            WHEN pos IN ('NUM', 'PROPN') THEN 0.6
            WHEN pos = 'PUNCT' AND written = ' ' THEN 0.3
            ELSE 0
        END + CASE WHEN frequency * 200000 < words THEN 0.8 ELSE 0 END AS anywhere,
        CASE WHEN regexp_matches(form, '^[\p{Lu}\p{Lo}]') AND pos NOT IN ('CCONJ', 'SCONJ') THEN 0 ELSE 2 END AS at_start,
        CASE WHEN form IN ('.', '?', '!', '。') THEN 0 ELSE 3 END AS at_end
    FROM _store.types JOIN _store.frequencies USING (lemma_id), (SELECT words FROM _store.corpus)
    WHERE type_id IN (SELECT type_id FROM words)
)
SELECT
    sentence_id,
    -(
        abs(any_value(length) - 13) / 4
        + sum(anywhere + CASE position WHEN 1 THEN at_start WHEN length THEN at_end ELSE 0 END)
    )::DOUBLE AS score
FROM words JOIN faults USING (type_id)
GROUP BY sentence_id;

-- name: first_of_each_text
WITH wanted AS MATERIALIZED (SELECT sentence_id, types FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id)),
texts AS MATERIALIZED (
    SELECT sentence_id, hash(list_select(codes, types)) AS text
    FROM wanted, (SELECT list(hash(form) ORDER BY type_id) AS codes FROM _store.types)
)
SELECT min(row) AS row FROM query_table($sentences) JOIN texts USING (sentence_id) GROUP BY text ORDER BY row;

-- name: places_with
SELECT sentence_id, position
FROM _store.sentences JOIN query_table($places) USING (sentence_id)
WHERE types[position] IN (
    SELECT type_id FROM _store.types JOIN _store.lemmas AS counted USING (lemma_id)
    WHERE counted.lemma = $lemma AND counted.class = $word_class
);
