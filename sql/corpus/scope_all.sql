CREATE OR REPLACE TEMP VIEW scope_pairs AS FROM _store.pair_counts;
CREATE OR REPLACE TEMP VIEW scope_counts AS FROM _store.lemma_counts;
CREATE OR REPLACE TEMP VIEW scope_size AS SELECT words FROM _store.corpus
