SELECT verb, lemma_id, classifier
FROM _store.taggings JOIN _store.lemmas ON lemma = verb AND class = 'VERB'
WHERE verb IN $verbs AND lemma IN $verbs AND classifier <> ''
