SELECT class, probability FROM _store.memberships
WHERE lemma_id = $word
QUALIFY probability >= least($least, max(probability) OVER ())
ORDER BY probability DESC, class
LIMIT 10
