-- name: bounds
SELECT coalesce(min(sentence_id), 0), coalesce(max(sentence_id), -1) FROM query_table($sentences);

-- name: text
-- Before each sentence comes its id, made negative. The corpus is stored in order.
SELECT unnest(list_prepend(-1 - sentence_id::INTEGER, types::INTEGER[])) AS token
FROM query_table($sentences)
WHERE sentence_id BETWEEN $first AND $last;

-- name: text_with_types
WITH some_sentences AS NOT MATERIALIZED (SELECT sentence_id, types FROM query_table($sentences) WHERE sentence_id BETWEEN $first AND $last)
SELECT unnest(list_prepend(-1 - sentence_id::INTEGER, types::INTEGER[])) AS token
FROM (
    FROM some_sentences
    WHERE sentence_id IN (
        SELECT sentence_id FROM (SELECT sentence_id, unnest(types) AS type_id FROM some_sentences) SEMI JOIN query_table($types) USING (type_id)
    )
    ORDER BY sentence_id
);
