-- name: verb_frequencies
SELECT lemma_id, sum(frequency)::BIGINT AS total
FROM query_table($lemmas)
WHERE lemma_id IN (SELECT lemma_id FROM _store.lemmas WHERE class = 'VERB')
GROUP BY lemma_id
HAVING total > 0
ORDER BY total DESC, lemma_id;
