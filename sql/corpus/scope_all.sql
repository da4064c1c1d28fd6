CREATE OR REPLACE TEMP VIEW scope_pairs AS FROM _store.pair_counts;
CREATE OR REPLACE TEMP VIEW scope_counts AS FROM _store.lemma_counts;
CREATE OR REPLACE TEMP VIEW scope_size AS
SELECT words, compacted_pairs = (SELECT count(*) FROM _store.pair_counts) AS has_each_pair_once FROM _store.corpus
