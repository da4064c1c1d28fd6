-- name: set_last_ids
UPDATE _store.corpus SET last_document = $document, last_sentence = $sentence;

-- name: store_documents
INSERT INTO _store.documents
SELECT document_id, source_id, name, coalesce(metadata, MAP {})
FROM query_table($documents) LEFT JOIN (
    SELECT document_id, map(list(field::VARCHAR), list(nfc_normalize(value::VARCHAR))) AS metadata FROM query_table($fields) GROUP BY document_id
) USING (document_id)
ORDER BY document_id;

-- name: keyed_types
SELECT place, given.* EXCLUDE (place), type_id
FROM _store.split_keys($keys) AS given
LEFT JOIN _store.types USING (form, lemma, pos, tag, relation, written, feats, continues);

-- name: add_lemmas
-- Ids go by spelling, not by which worker met a word first, so that every run gives the same models.
INSERT INTO _store.lemmas
SELECT (SELECT count(*) FROM _store.lemmas) + row_number() OVER (ORDER BY counted_lemma, keyed.class), counted_lemma, class
FROM query_table($keyed) AS keyed
ANTI JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed.class = lemmas.class
WHERE type_id IS NULL
GROUP BY counted_lemma, keyed.class;

-- name: new_types
SELECT
    place,
    (SELECT count(*) FROM _store.types) + row_number() OVER (ORDER BY place) AS type_id,
    form, keyed.lemma, pos, tag, relation, written, lemma_id, feats, continues
FROM query_table($keyed) AS keyed
JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND keyed.class = lemmas.class
WHERE type_id IS NULL;

-- name: add_types
INSERT INTO _store.types BY NAME SELECT * EXCLUDE (place) FROM query_table($new);

SELECT place, type_id FROM query_table($keyed) WHERE type_id IS NOT NULL
UNION ALL
SELECT place, type_id FROM query_table($new);

-- name: tallied_lemmas
FROM query_table($rows);

-- name: tallied_pairs
FROM query_table($rows);

-- name: store_names
INSERT INTO _store.sentence_names SELECT sentence_id, trim(name) FROM query_table($names) WHERE name <> '';

-- name: store_sentences
INSERT INTO _store.sentences BY NAME FROM query_table($sentences);
