-- Give each key its type, adding the types and lemmas that are new.
CREATE OR REPLACE TEMP TABLE keyed_types AS
SELECT place, given.* EXCLUDE (place), type_id
FROM _store.split_keys('new_keys') AS given
LEFT JOIN _store.types USING (form, lemma, pos, tag, relation, written);

-- Ids go by spelling, not by which worker met a word first, so that every run gives the same models.
INSERT INTO _store.lemmas
SELECT (SELECT count(*) FROM _store.lemmas) + row_number() OVER (ORDER BY counted_lemma, keyed_types.class), counted_lemma, class
FROM keyed_types
ANTI JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed_types.class = lemmas.class
WHERE type_id IS NULL
GROUP BY counted_lemma, keyed_types.class;

CREATE OR REPLACE TEMP TABLE added_types AS
SELECT
    place,
    (SELECT count(*) FROM _store.types) + row_number() OVER (ORDER BY place) AS type_id,
    form, keyed_types.lemma, pos, tag, relation, written, lemma_id
FROM keyed_types
JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed_types.class = lemmas.class
WHERE type_id IS NULL;

INSERT INTO _store.types BY NAME SELECT * EXCLUDE (place) FROM added_types;

CREATE OR REPLACE TEMP VIEW stored_types AS
SELECT place, type_id FROM keyed_types WHERE type_id IS NOT NULL
UNION ALL
SELECT place, type_id FROM added_types;

FROM stored_types
