CREATE OR REPLACE TEMP TABLE chosen_ids AS SELECT document_id FROM _store.documents WHERE document_id > $after;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids
