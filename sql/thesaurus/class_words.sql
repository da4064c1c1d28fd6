WITH members AS (
    SELECT class, lemma_id, word_probability * probability AS typicality
    FROM _store.memberships
    QUALIFY probability >= 0.2 OR probability = max(probability) OVER (PARTITION BY lemma_id)
)
SELECT classes.class, name, list(lemma ORDER BY typicality DESC, lemma) FILTER (lemma IS NOT NULL)
FROM _store.classes LEFT JOIN members USING (class) LEFT JOIN _store.lemmas USING (lemma_id)
GROUP BY classes.class, name
ORDER BY classes.class
