-- name: at_random
SELECT row FROM query_table($matches) ORDER BY hash(sentence_id::BIGINT * 65536 + first::INTEGER, $seed)::DOUBLE, row LIMIT $limit;

-- name: by_words
-- Ranks sort in a fraction of the time and memory that the words themselves would take.
WITH keyed AS MATERIALIZED (
    SELECT
        row,
        CASE $key
            WHEN 'right' THEN types[last + 1 : last + 4]
            WHEN 'left' THEN list_reverse(types[greatest(first - 4, 1) : first])[2:]
            ELSE types[first : last]
        END AS near
    FROM query_table($matches) JOIN _store.sentences USING (sentence_id)
),
ranked AS (SELECT type_id, (dense_rank() OVER (ORDER BY lower(form)))::INTEGER AS rank FROM _store.types)
SELECT row
FROM keyed, (SELECT list(rank ORDER BY type_id) AS ranks FROM ranked)
ORDER BY list_select(ranks, near), row
LIMIT $limit;

-- name: by_field
SELECT row
FROM query_table($matches)
JOIN _store.sentences USING (sentence_id)
JOIN (SELECT document_id, COLUMNS(lambda name: name = $key) AS value FROM documents) USING (document_id)
ORDER BY value, row
LIMIT $limit;

-- name: metadata
SELECT sentences.sentence_id AS "(sentence)", chosen.*
FROM (FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id)) AS sentences
JOIN (SELECT document_id, COLUMNS(lambda name: list_contains($fields, name)) FROM documents) AS chosen USING (document_id);

-- name: sentences_around
-- Repeats that were taken out of the counts are still part of what was written.
WITH near AS MATERIALIZED (
    FROM (FROM _store.sentences UNION ALL FROM _store.set_aside) WHERE sentence_id BETWEEN $first AND $last
)
SELECT sentence_id, document_id, list(_store.as_written(form, written) ORDER BY position)
FROM (SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position FROM near)
JOIN _store.types USING (type_id)
WHERE document_id = (SELECT document_id FROM near WHERE sentence_id = $sentence)
GROUP BY sentence_id, document_id
ORDER BY sentence_id;

-- name: document
SELECT * EXCLUDE (document_id) FROM documents WHERE document_id = $document;
