CREATE OR REPLACE TEMP TABLE wanted_ids AS
SELECT DISTINCT sentence_id
FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences SEMI JOIN chosen_documents USING (document_id))
WHERE type_id IN (SELECT type_id FROM _store.types WHERE lemma_id IN (SELECT verb_id FROM wanted_verbs));

CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN wanted_ids USING (sentence_id)
