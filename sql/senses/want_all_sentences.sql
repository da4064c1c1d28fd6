CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN chosen_documents USING (document_id)
