-- name: has_senses
SELECT count(*) > 0 FROM senses;

-- name: last_ids
SELECT last_document, last_sentence FROM _store.corpus;

-- name: merged_sources
SELECT source_id, path FROM query_table($sources) ORDER BY source_id;

-- name: choose_merged_sources
-- Choose the files that are new here, and name any that both databases have in different versions.
CREATE OR REPLACE TEMP TABLE merged_sources AS
SELECT theirs.* REPLACE (moved.path AS path), (SELECT coalesce(max(source_id), 0) FROM _store.sources) + source_id AS new_id
FROM query_table($sources) AS theirs
JOIN (SELECT unnest($ids::BIGINT[]) AS source_id, unnest($paths::VARCHAR[]) AS path) AS moved USING (source_id)
ANTI JOIN _store.sources AS ours
    ON ours.digest = theirs.digest AND ours.digest <> '' AND parse_filename(ours.path) = parse_filename(theirs.path);

SELECT name FROM merged_sources SEMI JOIN _store.sources USING (path) ORDER BY name LIMIT 1;

-- name: merged_keys
SELECT type_id AS place, concat_ws(chr(9), form, lemma, pos, tag, relation, written) AS key FROM query_table($types);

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

-- name: merge_documents
INSERT INTO _store.sources BY NAME SELECT * EXCLUDE (new_id) REPLACE (new_id AS source_id) FROM merged_sources;

INSERT INTO _store.descriptions
SELECT new_id, theirs.name, metadata FROM query_table($descriptions) AS theirs JOIN merged_sources USING (source_id);

INSERT INTO _store.documents
SELECT last_document + document_id, new_id, theirs.name, metadata
FROM query_table($documents) AS theirs JOIN merged_sources USING (source_id), _store.corpus
ORDER BY document_id;

INSERT INTO _store.sentences
SELECT last_sentence + sentence_id, last_document + document_id, list_select(new_types, types), heads
FROM query_table($sentences), _store.corpus, (SELECT list(type_id::INTEGER ORDER BY place) AS new_types FROM stored_types)
WHERE document_id IN (SELECT document_id FROM query_table($documents) SEMI JOIN merged_sources USING (source_id))
ORDER BY sentence_id;

UPDATE _store.corpus SET
    last_document = last_document + (SELECT coalesce(max(document_id), 0) FROM query_table($documents)),
    last_sentence = last_sentence + (SELECT coalesce(max(sentence_id), 0) FROM query_table($sentences));

SELECT count(*) FROM merged_sources;
