DELETE FROM _store.pair_counts;
DELETE FROM _store.lemma_counts;
UPDATE _store.corpus SET words = 0, compacted_pairs = 0;
CREATE OR REPLACE TEMP TABLE chosen_ids AS SELECT document_id FROM _store.documents WHERE document_id <= $last;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids
