SELECT lemma_id, lemma FROM _store.frequencies
WHERE class <> 'PUNCT' AND lemma_id NOT IN (SELECT unnest($hidden::INTEGER[]))
ORDER BY frequency DESC, lemma, class
LIMIT $limit
