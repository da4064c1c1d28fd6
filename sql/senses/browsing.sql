-- name: choose_sense_places
CREATE OR REPLACE TEMP TABLE sense_places AS
SELECT sentence_id, first AS position, $names[sense + 1] AS sense, confidence FROM query_table($tags);

-- name: tagged_lines
CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM sense_places;

-- name: lines_with_senses
CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM candidate_places JOIN sense_places USING (sentence_id, position);

-- name: lines_without_senses
CREATE OR REPLACE TEMP VIEW candidate_lines AS SELECT *, NULL::VARCHAR AS sense, NULL::DOUBLE AS confidence FROM candidate_places;
