-- name: store_pvn
DELETE FROM _store.pvn WHERE origin_id = $origin;
INSERT INTO _store.pvn
SELECT
    $origin, generate_subscripts($noun::VARCHAR[], 1), unnest($sense::VARCHAR[]), unnest($noun::VARCHAR[]),
    unnest($noun_frequency::BIGINT[]), unnest($pair_frequency::BIGINT[]), unnest($mi::DOUBLE[]),
    unnest($sense_frequency::DOUBLE[]), unnest($sense_mi::DOUBLE[]), revision
FROM _store.corpus;

-- name: stored_pvn
SELECT anchor, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi
FROM _store.pvn SEMI JOIN _store.corpus USING (revision)
WHERE origin_id = $origin
ORDER BY ordinal;
