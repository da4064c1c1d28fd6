-- name: windows
WITH words AS (
    SELECT
        sentence_id, position, row_number() OVER (PARTITION BY sentence_id ORDER BY position) AS place,
        lemma_id, lower(_store.lemma_of(form, lemma)) AS lemma, _store.word_class(pos) AS class
    FROM (
        SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
        FROM query_table($sentences) SEMI JOIN query_table($targets) USING (sentence_id)
    )
    JOIN query_table($types) USING (type_id)
    WHERE pos <> 'PUNCT'
)
SELECT number, other.place - own.place AS distance, other.lemma_id, other.lemma, other.class
FROM query_table($targets) JOIN words AS own USING (sentence_id, position) JOIN words AS other ON other.sentence_id = own.sentence_id
WHERE abs(distance) BETWEEN 1 AND $reach
ORDER BY number, abs(distance), distance;
