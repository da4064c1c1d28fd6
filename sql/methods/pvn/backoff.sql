-- name: lemmas_named
SELECT lemma_id, lemma, class, sum(frequency)::BIGINT AS total
FROM _store.lemmas JOIN _store.lemma_counts USING (lemma_id)
WHERE lemma IN $words AND class = coalesce($word_class, class)
GROUP BY ALL
HAVING total > 0
ORDER BY total DESC, class;
