-- name: bounds
SELECT coalesce(min(sentence_id), 0), coalesce(max(sentence_id), -1), count(*) FROM query_table($sentences);

-- name: text
-- Before each sentence comes its id, made negative.
SELECT unnest(list_prepend(-1 - sentence_id::INTEGER, types::INTEGER[])) AS token
FROM query_table($sentences)
WHERE sentence_id BETWEEN $first AND $last;

-- name: in_order
SELECT sentence_id, types FROM query_table($sentences) ORDER BY sentence_id;
