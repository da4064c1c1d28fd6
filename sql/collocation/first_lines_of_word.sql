-- Sentences are stored in order, and with no join DuckDB keeps that order.
CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position
FROM (SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position FROM _store.sentences)
WHERE type_id IN $types
LIMIT $limit
