-- name: lemma_names
SELECT lemma_id, lemma FROM _store.lemmas WHERE lemma_id IN $ids;

-- name: lemmas_of_forms
-- Last for each word comes its best reading: itself as a lemma, else its commonest lemma.
WITH wanted AS (SELECT DISTINCT unnest($words::VARCHAR[]) AS word),
readings AS (
    SELECT word, lemma_id FROM wanted JOIN _store.types ON lower(form) = word
    UNION
    SELECT word, lemma_id FROM wanted JOIN _store.lemmas ON lemma = word
)
SELECT word, lemma_id
FROM readings JOIN _store.frequencies USING (lemma_id)
WHERE class = $word_class
ORDER BY word, frequency * CASE WHEN lemma = word THEN 200 ELSE 1 END, lemma_id;
