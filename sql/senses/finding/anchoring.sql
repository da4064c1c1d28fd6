-- name: store_pvn
DELETE FROM _store.pvn WHERE origin_id = $origin;
INSERT INTO _store.pvn
SELECT
    $origin, generate_subscripts($noun::VARCHAR[], 1), unnest($sense::VARCHAR[]), unnest($noun::VARCHAR[]),
    unnest($noun_frequency::BIGINT[]), unnest($pair_frequency::BIGINT[]), unnest($mi::DOUBLE[]),
    unnest($sense_frequency::DOUBLE[]), unnest($sense_mi::DOUBLE[]), revision
FROM _store.corpus;

-- name: verb_frequencies
SELECT lemma_id, sum(frequency)::BIGINT AS total
FROM scope_counts
WHERE lemma_id IN (SELECT lemma_id FROM _store.lemmas WHERE class = 'VERB')
GROUP BY lemma_id
HAVING total > 0
ORDER BY total DESC, lemma_id;
