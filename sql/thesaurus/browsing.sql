-- name: class_words
WITH members AS (
    SELECT class, lemma_id, word_probability * probability AS typicality
    FROM _store.memberships
    QUALIFY probability >= 0.2 OR probability = max(probability) OVER (PARTITION BY lemma_id)
)
SELECT classes.class, name, list(lemma ORDER BY typicality DESC, lemma) FILTER (lemma IS NOT NULL)
FROM _store.classes LEFT JOIN members USING (class) LEFT JOIN _store.lemmas USING (lemma_id)
GROUP BY classes.class, name
ORDER BY classes.class;

-- name: arcs_by_strength
SELECT parent, child, probability, parent_probability FROM _store.arcs ORDER BY parent_probability DESC, parent, child;

-- name: classes_of_word
SELECT class, probability FROM _store.memberships
WHERE lemma_id = $word
QUALIFY probability >= least($least, max(probability) OVER ())
ORDER BY probability DESC, class
LIMIT 10;
