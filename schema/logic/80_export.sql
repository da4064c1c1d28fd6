-- The tokens of some documents, with their sense tags.

CREATE MACRO _store.exported_tokens(documents, tags) AS TABLE
SELECT
    document_id, sentence_id, position, form, _store.lemma_of(form, lemma) AS lemma, pos, nullif(tag, '') AS tag,
    nullif(head, -1) AS head, nullif(relation, '') AS relation, sense, confidence, _store.as_written(form, written) AS written
FROM _store.tokens
SEMI JOIN query_table(documents) USING (document_id)
JOIN _store.types USING (type_id)
LEFT JOIN query_table(tags) USING (sentence_id, position);

CREATE MACRO _store.exported_table(documents, tags) AS TABLE
SELECT name AS document, exported.* EXCLUDE (document_id, written)
FROM _store.exported_tokens(documents, tags) AS exported JOIN (SELECT document_id, name FROM _store.documents) USING (document_id);
