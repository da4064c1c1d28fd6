CREATE OR REPLACE TEMP TABLE wanted_ids AS SELECT unnest($sentences::BIGINT[]) AS sentence_id;
CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN wanted_ids USING (sentence_id)
