SELECT list(type_id) FROM _store.types WHERE lemma_id = $lemma
