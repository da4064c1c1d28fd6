-- name: classifiers
SELECT verb, lemma_id, list(content ORDER BY start)
FROM _store.taggings
JOIN _store.classifiers USING (inventory_id)
JOIN _store.lemmas ON lemma = verb AND class = 'VERB'
WHERE verb IN $verbs AND lemma IN $verbs
GROUP BY verb, lemma_id;
