-- name: uses
-- Positions are worked out only for the sentences that have the word.
SELECT sentence_id, position
FROM (
    SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position
    FROM (
        FROM query_table($sentences)
        WHERE sentence_id IN (
            SELECT sentence_id FROM (SELECT sentence_id, unnest(types) AS type_id FROM query_table($sentences)) SEMI JOIN query_table($types) USING (type_id)
        )
    )
)
SEMI JOIN query_table($types) USING (type_id)
SEMI JOIN query_table($documents) USING (document_id)
ORDER BY sentence_id, position;

-- name: types_of_word
SELECT type_id FROM _store.types WHERE lemma_id = $lemma;

-- name: first_uses
-- Sentences are stored in order, and with no join DuckDB keeps that order.
SELECT sentence_id, position
FROM (SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position FROM _store.sentences)
WHERE type_id IN $types
LIMIT $limit;
