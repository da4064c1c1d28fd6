-- name: merged_lemmas
SELECT CASE WHEN lemma_id IN $sources THEN $sources[1] ELSE lemma_id END AS lemma_id, frequency FROM _store.lemma_counts;

-- name: merged_pairs
SELECT CASE WHEN verb_id IN $sources THEN $sources[1] ELSE verb_id END AS verb_id, collocate_id, frequency FROM _store.pair_counts;
