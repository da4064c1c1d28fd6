-- name: types_of_batch
-- Until the batch is stored, each of its types stands as a lemma of its own.
CREATE TEMP TABLE countable_types AS
SELECT type_id, type_id AS lemma_id, split_part(key, chr(9), 3) AS pos
FROM (SELECT generate_subscripts(keys, 1)::INTEGER AS type_id, unnest(keys) AS key FROM (SELECT string_split($keys, chr(10)) AS keys));

-- name: count_sentences
-- Count the lemmas and the pairs of the chosen sentences, here or on a cluster's worker.
CREATE OR REPLACE TEMP TABLE chosen_lemmas AS
SELECT lemma_id, any_value(pos) <> 'PUNCT' AS is_word, sum(frequency)::BIGINT AS frequency
FROM (
    SELECT type_id, count(*) AS frequency
    FROM (SELECT unnest(types) AS type_id FROM chosen_sentences)
    GROUP BY type_id
)
JOIN countable_types USING (type_id)
GROUP BY lemma_id;

-- A word's code is its lemma id for a collocate, minus that for a verb, and 0 for any other word.
CREATE OR REPLACE TEMP TABLE chosen_pairs AS
WITH coding AS (
    SELECT list(
        CASE
            WHEN pos = 'VERB' THEN -lemma_id
            WHEN pos IN ('NOUN', 'PROPN', 'ADV') THEN lemma_id
            WHEN pos <> 'PUNCT' THEN 0
        END ORDER BY type_id
    ) AS codes
    FROM countable_types
),
sentence_words AS (
    SELECT list_filter(list_select(codes, types), lambda code: code IS NOT NULL) AS words
    FROM chosen_sentences, coding
),
each_word AS (
    SELECT words, unnest(words) AS code, generate_subscripts(words, 1) AS place FROM sentence_words
),
in_window AS (
    SELECT -code AS verb_id, unnest(words[greatest(place + $first, 1) : place + $last]) AS collocate_id
    FROM each_word
    WHERE code < 0
)
SELECT verb_id, collocate_id, count(*) AS frequency
FROM in_window
WHERE collocate_id > 0
GROUP BY verb_id, collocate_id;

-- name: batch_words
SELECT lemma_id - 1 AS types, frequency AS type_frequencies FROM chosen_lemmas;

-- name: batch_pairs
SELECT verb_id - 1 AS verbs, collocate_id - 1 AS collocates, frequency AS pair_frequencies FROM chosen_pairs;
