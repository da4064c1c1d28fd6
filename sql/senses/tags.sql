-- name: tags
SELECT sentence_id, position::INTEGER AS position, ordinal - 1 AS sense, per_mille / 1000 AS confidence
FROM _store.tags WHERE inventory_id = $inventory ORDER BY sentence_id, position;
