-- name: lemma_ids
SELECT lemma, list(lemma_id) FROM _store.lemmas WHERE lemma IN (SELECT unnest($words)) GROUP BY lemma;
