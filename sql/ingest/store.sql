-- name: last_ids
SELECT last_document, last_sentence FROM _store.corpus;

-- name: set_last_ids
UPDATE _store.corpus SET last_document = $document, last_sentence = $sentence;

-- name: store_documents
INSERT INTO _store.documents
SELECT document_id, source_id, name, coalesce(metadata, MAP {})
FROM new_documents LEFT JOIN (
    SELECT document_id, map(list(field::VARCHAR), list(value::VARCHAR)) AS metadata FROM new_fields GROUP BY document_id
) USING (document_id)
ORDER BY document_id;

-- name: store_types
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

FROM stored_types;

-- name: gather_counts
-- Keep the workers' counts, now by lemma, until every batch is stored.
CREATE TEMP TABLE IF NOT EXISTS gathered_lemmas (lemma_id INTEGER, is_word BOOLEAN, frequency BIGINT);
CREATE TEMP TABLE IF NOT EXISTS gathered_pairs (verb_id INTEGER, collocate_id INTEGER, frequency BIGINT);

INSERT INTO gathered_lemmas
SELECT lemma_id, any_value(pos) <> 'PUNCT', sum(frequency)
FROM (SELECT type_id, sum(frequency) AS frequency FROM workers_types GROUP BY type_id)
JOIN _store.types USING (type_id)
GROUP BY lemma_id;

INSERT INTO gathered_pairs
SELECT verb.lemma_id, collocate.lemma_id, frequency
FROM workers_pairs
JOIN _store.types AS verb ON verb.type_id = verb_type
JOIN _store.types AS collocate ON collocate.type_id = collocate_type;

-- name: store_sentences
INSERT INTO _store.sentences BY NAME FROM new_sentences;
