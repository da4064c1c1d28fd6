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

SELECT count(*) FROM merged_sources
