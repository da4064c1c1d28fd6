DELETE FROM _store.sentences WHERE document_id IN (FROM chosen_documents);
CREATE OR REPLACE TEMP TABLE emptied_sources AS
SELECT DISTINCT source_id FROM _store.documents SEMI JOIN chosen_documents USING (document_id);
CREATE OR REPLACE TEMP TABLE removed_ids AS FROM chosen_documents;
DELETE FROM _store.documents WHERE document_id IN (FROM removed_ids)
