-- name: choose_sense_places
CREATE OR REPLACE TEMP TABLE sense_places AS
SELECT sentence_id, position::INTEGER AS position, sense, per_mille / 1000 AS confidence
FROM _store.tags JOIN _store.profiles USING (inventory_id, ordinal)
WHERE inventory_id = $inventory AND sense = coalesce($sense, sense) AND per_mille / 1000 BETWEEN $least AND $most;

-- name: tagged_lines
CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM sense_places;

-- name: lines_with_senses
CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM candidate_places JOIN sense_places USING (sentence_id, position);

-- name: lines_without_senses
CREATE OR REPLACE TEMP VIEW candidate_lines AS SELECT *, NULL::VARCHAR AS sense, NULL::DOUBLE AS confidence FROM candidate_places;
