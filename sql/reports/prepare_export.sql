CREATE OR REPLACE TEMP TABLE exported_tags AS
SELECT sentence_id, position, sense, confidence FROM sense_tags WHERE $verbs IS NULL OR verb IN (SELECT unnest($verbs::VARCHAR[]));

CREATE OR REPLACE TEMP VIEW exported_tokens AS
SELECT
    document_id, sentence_id, position, form, _store.lemma_of(form, lemma) AS lemma, pos, nullif(tag, '') AS tag,
    nullif(head, -1) AS head, nullif(relation, '') AS relation, sense, confidence, _store.as_written(form, written) AS written
FROM _store.tokens
SEMI JOIN chosen_documents USING (document_id)
JOIN _store.types USING (type_id)
LEFT JOIN exported_tags USING (sentence_id, position);

CREATE OR REPLACE TEMP VIEW exported_table AS
SELECT name AS document, exported_tokens.* EXCLUDE (document_id, written)
FROM exported_tokens JOIN (SELECT document_id, name FROM _store.documents) USING (document_id)
