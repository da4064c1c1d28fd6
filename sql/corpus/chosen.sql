-- name: choose_all_documents
CREATE OR REPLACE TEMP VIEW chosen_documents AS SELECT document_id FROM _store.documents;

-- name: choose_matching_documents
CREATE OR REPLACE TEMP TABLE chosen_ids AS FROM matching_documents;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids;

-- name: choose_sentences
CREATE OR REPLACE TEMP VIEW chosen_sentences AS
SELECT types FROM _store.sentences SEMI JOIN chosen_documents USING (document_id);
CREATE OR REPLACE TEMP VIEW countable_types AS SELECT type_id, lemma_id, pos FROM _store.types;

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

-- name: scope_chosen
CREATE OR REPLACE TEMP VIEW scope_pairs AS FROM chosen_pairs;
CREATE OR REPLACE TEMP VIEW scope_counts AS FROM chosen_lemmas;
CREATE OR REPLACE TEMP VIEW scope_size AS
SELECT sum(frequency)::BIGINT AS words, true AS has_each_pair_once FROM chosen_lemmas WHERE is_word;

-- name: scope_all
CREATE OR REPLACE TEMP VIEW scope_pairs AS FROM _store.pair_counts;
CREATE OR REPLACE TEMP VIEW scope_counts AS FROM _store.lemma_counts;
CREATE OR REPLACE TEMP VIEW scope_size AS
SELECT words, compacted_pairs = (SELECT count(*) FROM _store.pair_counts) AS has_each_pair_once FROM _store.corpus;
