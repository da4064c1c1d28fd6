-- name: words
SELECT lemma_id, lemma, class, frequency FROM _store.frequencies SEMI JOIN query_table($wanted) USING (lemma_id);
