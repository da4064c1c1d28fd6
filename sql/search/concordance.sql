-- name: lines_in_relation
CREATE OR REPLACE TEMP VIEW named_relations AS
SELECT sentence_id, position, _store.relation_name(feature, marker.lemma, from_head) AS relation, collocate.lemma AS collocate
FROM word_relations
JOIN _store.lemmas AS collocate ON collocate.lemma_id = collocate_id
LEFT JOIN _store.lemmas AS marker ON marker.lemma_id = marker_id;

CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position FROM named_relations WHERE relation = $relation AND collocate = coalesce($collocate, collocate);

SELECT relation FROM named_relations GROUP BY relation ORDER BY count(*) DESC, relation;

-- name: lines_of_word
CREATE OR REPLACE TEMP TABLE word_types AS SELECT type_id FROM _store.types WHERE lemma_id = $lemma;

-- Positions are worked out only for the sentences that have the word.
CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position
FROM (
    SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position
    FROM (
        FROM _store.sentences
        WHERE sentence_id IN (
            SELECT sentence_id FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences) SEMI JOIN word_types USING (type_id)
        )
    )
)
SEMI JOIN word_types USING (type_id)
SEMI JOIN chosen_documents USING (document_id);

-- name: lines_with_collocate
CREATE OR REPLACE TEMP TABLE candidate_places AS
WITH words AS (
    SELECT
        sentence_id, position, row_number() OVER (PARTITION BY sentence_id ORDER BY position) AS place,
        lower(_store.lemma_of(form, lemma)) = $collocate AS is_collocate, pos
    FROM _store.tokens SEMI JOIN candidate_places USING (sentence_id) JOIN _store.types USING (type_id)
    WHERE pos <> 'PUNCT'
),
collocates AS (
    -- A verb's pairs are with nouns and adverbs, so those come first if the word is ever one.
    FROM words WHERE is_collocate
    QUALIFY NOT $is_verb OR pos IN ('NOUN', 'PROPN', 'ADV') OR NOT bool_or(pos IN ('NOUN', 'PROPN', 'ADV')) OVER ()
)
SELECT DISTINCT own.sentence_id, own.position
FROM candidate_places JOIN words AS own USING (sentence_id, position)
JOIN collocates ON collocates.sentence_id = own.sentence_id
WHERE collocates.place - own.place BETWEEN $first AND $last AND collocates.place <> own.place;

-- name: types_of_word
SELECT list(type_id) FROM _store.types WHERE lemma_id = $lemma;

-- name: first_lines_of_word
-- Sentences are stored in order, and with no join DuckDB keeps that order.
CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position
FROM (SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position FROM _store.sentences)
WHERE type_id IN $types
LIMIT $limit;

-- name: score_examples
CREATE OR REPLACE TEMP TABLE example_scores AS
WITH words AS (
    SELECT sentence_id, len(types) AS length, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM _store.sentences SEMI JOIN query_table($lines) USING (sentence_id)
),
faults AS (
    SELECT
        type_id,
        CASE
            WHEN pos IN ('SYM', 'X') OR (pos = 'PUNCT' AND form NOT IN ('.', ',', '?', '!', '。', '、')) THEN 1.5
            WHEN pos IN ('NUM', 'PROPN') THEN 0.6
            WHEN pos = 'PUNCT' AND written = ' ' THEN 0.3
            ELSE 0
        END + CASE WHEN frequency * 200000 < words THEN 0.8 ELSE 0 END AS anywhere,
        CASE WHEN regexp_matches(form, '^[\p{Lu}\p{Lo}]') AND pos NOT IN ('CCONJ', 'SCONJ') THEN 0 ELSE 2 END AS at_start,
        CASE WHEN form IN ('.', '?', '!', '。') THEN 0 ELSE 3 END AS at_end
    FROM _store.types JOIN _store.frequencies USING (lemma_id), (SELECT words FROM _store.corpus)
    WHERE type_id IN (SELECT type_id FROM words)
)
SELECT
    sentence_id,
    -(
        abs(any_value(length) - 13) / 4
        + sum(anywhere + CASE position WHEN 1 THEN at_start WHEN length THEN at_end ELSE 0 END)
    )::DOUBLE AS score
FROM words JOIN faults USING (type_id)
GROUP BY sentence_id;

-- name: first_lines
SELECT sentence_id, position, sense, confidence FROM keyed_lines ORDER BY key, sentence_id, position LIMIT $limit;

-- name: count_lines
SELECT count(*) FROM candidate_lines;

-- name: order_by_example
CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT candidate_lines.*, -(score + 4 * coalesce(confidence, 0)) AS key FROM candidate_lines JOIN example_scores USING (sentence_id);

-- name: order_by_plain
CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT *, CASE $sort WHEN 'random' THEN hash(sentence_id * 65536 + position, $seed)::DOUBLE WHEN 'uncertain' THEN confidence END AS key
FROM candidate_lines;

-- name: order_by_context
CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT
    candidate_lines.*,
    list_select(forms, CASE $sort WHEN 'right' THEN types[position + 1 : position + 4] ELSE list_reverse(types[greatest(position - 4, 1) : position])[2:] END) AS key
FROM candidate_lines JOIN _store.sentences USING (sentence_id), (SELECT list(lower(form) ORDER BY type_id) AS forms FROM _store.types);
