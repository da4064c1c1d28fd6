-- name: set_last_ids
UPDATE _store.corpus SET last_document = $document, last_sentence = $sentence;

-- name: store_documents
INSERT INTO _store.documents
SELECT document_id, source_id, name, map(fields, list_transform(cells, lambda cell: nfc_normalize(cell)))
FROM query_table($documents);

-- name: store_names
INSERT INTO _store.sentence_names SELECT sentence_id, trim(name) FROM query_table($names) WHERE name <> '';

-- name: store_sentences
INSERT INTO _store.sentences BY NAME FROM query_table($sentences);
