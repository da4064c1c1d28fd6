SELECT lemma, list(lemma_id) FROM _store.lemmas WHERE lemma IN $words GROUP BY lemma
