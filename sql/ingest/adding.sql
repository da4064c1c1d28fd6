-- name: choose_replaced
CREATE OR REPLACE TEMP TABLE chosen_ids AS
SELECT document_id FROM _store.documents WHERE source_id IN (SELECT unnest($sources)) AND document_id <= $last;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids;
