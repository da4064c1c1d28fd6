-- name: has_senses
SELECT count(*) > 0 FROM senses;

-- name: merged_sources
SELECT source_id, path FROM query_table($sources) ORDER BY source_id;

-- name: new_sources
SELECT theirs.* REPLACE (moved.path AS path), (SELECT coalesce(max(source_id), 0) FROM _store.sources) + source_id AS new_id
FROM query_table($sources) AS theirs
JOIN (SELECT unnest($ids::BIGINT[]) AS source_id, unnest($paths::VARCHAR[]) AS path) AS moved USING (source_id)
ANTI JOIN _store.sources AS ours
    ON ours.digest = theirs.digest AND ours.digest <> '' AND parse_filename(ours.path) = parse_filename(theirs.path);

-- name: clash
SELECT name FROM query_table($new) SEMI JOIN _store.sources USING (path) ORDER BY name LIMIT 1;

-- name: merged_keys
SELECT type_id - 1 AS place, concat_ws(chr(9), form, lemma, pos, tag, relation, written) AS key FROM query_table($types);

-- name: merge_documents
INSERT INTO _store.sources BY NAME SELECT * EXCLUDE (new_id) REPLACE (new_id AS source_id) FROM query_table($new);

INSERT INTO _store.descriptions
SELECT new_id, theirs.name, metadata FROM query_table($descriptions) AS theirs JOIN query_table($new) USING (source_id);

INSERT INTO _store.documents
SELECT last_document + document_id, new_id, theirs.name, metadata
FROM query_table($documents) AS theirs JOIN query_table($new) USING (source_id), _store.corpus
ORDER BY document_id;

INSERT INTO _store.sentences
SELECT last_sentence + sentence_id, last_document + document_id, list_select(new_types, types), heads
FROM query_table($sentences), _store.corpus, (SELECT list(type_id::INTEGER ORDER BY place) AS new_types FROM query_table($coding))
WHERE document_id IN (SELECT document_id FROM query_table($documents) SEMI JOIN query_table($new) USING (source_id))
ORDER BY sentence_id;

UPDATE _store.corpus SET
    last_document = last_document + (SELECT coalesce(max(document_id), 0) FROM query_table($documents)),
    last_sentence = last_sentence + (SELECT coalesce(max(sentence_id), 0) FROM query_table($sentences));

SELECT count(*) FROM query_table($new);
