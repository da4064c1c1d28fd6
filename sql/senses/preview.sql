-- name: tagged_basis
SELECT basis FROM _store.taggings JOIN _store.corpus USING (revision) WHERE word = $word AND pos = $pos;

-- name: evidence
SELECT * EXCLUDE (basis, name, frequency, share, examples) FROM _store.profiles WHERE basis = $basis;

-- name: counts
SELECT sense_id, count(*) FROM _store.tagged_uses WHERE basis = $basis GROUP BY sense_id;

-- name: unsure
SELECT sentence_id, position FROM _store.tagged_uses
WHERE basis = $basis AND NOT labelled
ORDER BY per_mille, sentence_id, position
LIMIT $limit;

-- name: tags
SELECT sentence_id, position, sense_id, per_mille / 1000, labelled
FROM _store.tagged_uses SEMI JOIN query_table($places) USING (sentence_id, position)
WHERE basis = $basis;
