-- name: written
WITH tokens AS MATERIALIZED (
    SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM query_table($sentences) SEMI JOIN query_table($wanted) USING (sentence_id)
),
spelt AS MATERIALIZED (
    SELECT type_id, _store.as_written(form, written) AS written FROM query_table($types) SEMI JOIN tokens USING (type_id)
)
SELECT sentence_id, list(written ORDER BY position) FROM tokens JOIN spelt USING (type_id) GROUP BY sentence_id;

-- name: some
FROM query_table($sentences) SEMI JOIN query_table($wanted) USING (sentence_id);

-- name: with_text
SELECT regexp_replace(array_to_string(written, ''), '[\s\pZ]', '', 'g') AS text, sentence_id, written
FROM (
    SELECT sentence_id, list_select(spellings, types) AS written
    FROM query_table($sentences), (
        SELECT list(_store.as_written(form, written) ORDER BY type_id) AS spellings FROM query_table($types)
    )
)
WHERE text IN (SELECT text::VARCHAR FROM query_table($texts))
ORDER BY sentence_id;
