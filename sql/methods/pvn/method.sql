-- name: stored_pvn
SELECT anchor, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi
FROM _store.pvn SEMI JOIN _store.corpus USING (revision)
WHERE origin_id = $origin
ORDER BY ordinal;

-- name: lemmas_named
SELECT lemma_id, lemma, class, sum(frequency)::BIGINT AS total
FROM _store.lemmas JOIN _store.lemma_counts USING (lemma_id)
WHERE lemma IN $words AND class = coalesce($word_class, class)
GROUP BY ALL
HAVING total > 0
ORDER BY total DESC, class;
