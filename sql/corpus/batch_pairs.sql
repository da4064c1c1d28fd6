SELECT verb_id - 1 AS verbs, collocate_id - 1 AS collocates, frequency AS pair_frequencies FROM chosen_pairs
