-- name: given_lemmas
SELECT type_id - 1, lemma_id, counted_lemma, class FROM query_table($types) WHERE lemma_id > 0 AND class IN ('NOUN', 'VERB', 'ADJ');
