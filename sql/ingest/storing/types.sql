-- name: keyed
SELECT place, given.* EXCLUDE (place), type_id
FROM _store.split_keys($keys) AS given
LEFT JOIN _store.types USING (form, lemma, pos, tag, relation, written, feats, continues);

-- name: found
SELECT place, coalesce(type_id, -1) AS type_id FROM query_table($keyed);

-- name: count
SELECT count(*) FROM _store.types;

-- name: add
-- Ids go by spelling, not by which worker met a word first, so that every run gives the same models.
INSERT INTO _store.lemmas
SELECT (SELECT count(*) FROM _store.lemmas) + row_number() OVER (ORDER BY counted_lemma, keyed.class), counted_lemma, class
FROM query_table($keyed) AS keyed
ANTI JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed.class = lemmas.class
WHERE type_id IS NULL
GROUP BY counted_lemma, keyed.class;

INSERT INTO _store.types BY NAME
SELECT ids.type_id, form, keyed.lemma, pos, tag, relation, written, lemma_id, feats, continues
FROM query_table($keyed) AS keyed
JOIN query_table($ids) AS ids USING (place)
JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed.class = lemmas.class
ORDER BY ids.type_id;
