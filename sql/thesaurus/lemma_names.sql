SELECT lemma_id, lemma FROM _store.lemmas WHERE lemma_id IN $ids
