SELECT lemma_id - 1 AS types, frequency AS type_frequencies FROM chosen_lemmas
