-- name: tags
SELECT sentence_id, position::INTEGER AS position, sense_id, per_mille / 1000 AS confidence
FROM _store.tagged_uses WHERE basis = $basis AND sense_id IN $senses ORDER BY sentence_id, position;
