SELECT anchor, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi
FROM _store.pvn SEMI JOIN _store.corpus USING (revision)
WHERE origin_id = $origin
ORDER BY ordinal
