CREATE OR REPLACE TEMP TABLE chosen_ids AS FROM matching_documents;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids
