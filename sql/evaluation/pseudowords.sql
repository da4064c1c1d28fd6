-- name: scope_merged
-- The counts as they would be if these verbs were one, under the first one's id.
CREATE OR REPLACE TEMP TABLE merged_verbs AS SELECT unnest($sources::INTEGER[]) AS old_id, $sources[1] AS new_id;

CREATE OR REPLACE TEMP VIEW scope_pairs AS
SELECT coalesce(new_id, verb_id) AS verb_id, collocate_id, frequency
FROM _store.pair_counts LEFT JOIN merged_verbs ON old_id = verb_id;

CREATE OR REPLACE TEMP VIEW scope_counts AS
SELECT coalesce(new_id, lemma_id) AS lemma_id, frequency FROM _store.lemma_counts LEFT JOIN merged_verbs ON old_id = lemma_id;

CREATE OR REPLACE TEMP VIEW scope_size AS SELECT words, false AS has_each_pair_once FROM _store.corpus;
