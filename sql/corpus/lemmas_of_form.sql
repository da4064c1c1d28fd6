SELECT lemma_id, lemma, class, frequency
FROM _store.frequencies
WHERE lemma_id IN (SELECT lemma_id FROM _store.types WHERE lower(form) = $word) AND class = coalesce($word_class, class)
ORDER BY frequency DESC, lemma, class
