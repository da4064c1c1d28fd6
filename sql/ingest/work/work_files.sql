-- name: types_of_batch
-- Until the batch is stored, each of its types stands as a lemma of its own.
SELECT type_id, type_id AS lemma_id, split_part(key, chr(9), 3) AS pos
FROM (SELECT generate_subscripts(keys, 1)::INTEGER AS type_id, unnest(keys) AS key FROM (SELECT string_split($keys, chr(10)) AS keys));

-- name: batch_words
SELECT lemma_id - 1 AS types, frequency AS type_frequencies FROM query_table($lemmas);

-- name: batch_pairs
SELECT verb_id - 1 AS verbs, collocate_id - 1 AS collocates, frequency AS pair_frequencies FROM query_table($pairs);
