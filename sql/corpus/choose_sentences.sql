CREATE OR REPLACE TEMP VIEW chosen_sentences AS
SELECT types FROM _store.sentences SEMI JOIN chosen_documents USING (document_id);
CREATE OR REPLACE TEMP VIEW countable_types AS SELECT type_id, lemma_id, pos FROM _store.types
