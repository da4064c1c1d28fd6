DROP TABLE chosen_pairs;
DROP TABLE chosen_lemmas
