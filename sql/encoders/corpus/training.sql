-- name: commonest_verbs
SELECT lemma_id, lemma, frequency FROM _store.frequencies WHERE class = 'VERB' ORDER BY frequency DESC, lemma LIMIT $limit;
