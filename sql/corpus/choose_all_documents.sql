CREATE OR REPLACE TEMP VIEW chosen_documents AS SELECT document_id FROM _store.documents
