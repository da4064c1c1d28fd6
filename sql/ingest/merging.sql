-- name: has_senses
SELECT count(*) > 0 FROM senses;

-- name: described_otherwise
-- Identical files with different metadata are different documents, such as two people's answers.
SELECT theirs.source_id, ours.source_id
FROM (FROM query_table($sources) JOIN (SELECT source_id, metadata FROM query_table($descriptions) WHERE name = '') USING (source_id)) AS theirs
JOIN (FROM _store.sources JOIN (SELECT source_id, metadata FROM _store.descriptions WHERE name = '') USING (source_id)) AS ours USING (digest)
WHERE list_bool_or(list_transform(map_entries(theirs.metadata), lambda entry: ours.metadata[entry.key] <> entry.value));

-- name: their_removals
SELECT source_id, name, fingerprint, description, false FROM query_table($removals);

-- name: merged_keys
SELECT type_id - 1 AS place, concat_ws(chr(9), form, lemma, pos, tag, relation, written, feats, CASE WHEN continues THEN '+' ELSE '' END) AS key FROM query_table($types);

-- name: merge_documents
INSERT INTO _store.descriptions
SELECT new_id, theirs.name, metadata FROM query_table($descriptions) AS theirs JOIN query_table($new) USING (source_id)
WHERE (new_id, theirs.name) NOT IN (SELECT (source_id, name) FROM _store.descriptions);

INSERT INTO _store.documents
SELECT last_document + document_id, new_id, theirs.name, metadata
FROM query_table($documents) AS theirs JOIN query_table($new) USING (source_id), _store.corpus
ORDER BY document_id;

INSERT INTO _store.sentences
SELECT last_sentence + sentence_id, last_document + document_id, list_select(new_types, types), heads
FROM query_table($sentences), _store.corpus, (SELECT list(type_id::INTEGER ORDER BY place) AS new_types FROM query_table($coding))
WHERE document_id IN (SELECT document_id FROM query_table($documents) SEMI JOIN query_table($new) USING (source_id))
ORDER BY sentence_id;

INSERT INTO _store.set_aside
SELECT last_sentence + sentence_id, last_document + document_id, list_select(new_types, types), heads
FROM query_table($set_aside), _store.corpus, (SELECT list(type_id::INTEGER ORDER BY place) AS new_types FROM query_table($coding))
WHERE last_document + document_id IN (SELECT document_id FROM _store.documents);

INSERT INTO _store.sentence_names
SELECT last_sentence + sentence_id, name FROM query_table($sentence_names), _store.corpus
WHERE last_sentence + sentence_id IN (SELECT sentence_id FROM _store.sentences UNION ALL SELECT sentence_id FROM _store.set_aside);

UPDATE _store.corpus SET
    last_document = last_document + (SELECT coalesce(max(document_id), 0) FROM query_table($documents)),
    last_sentence = last_sentence + (SELECT last_sentence FROM query_table($corpus));
