-- name: add_exemplars
INSERT INTO _store.exemplars BY NAME
SELECT * REPLACE (nullif(sentence_id, 0) AS sentence_id, nullif(position, 0) AS position) FROM query_table($rows);

-- name: add_cues
INSERT INTO _store.cues BY NAME FROM query_table($rows);

-- name: clear
DELETE FROM _store.exemplars WHERE group_id IN (FROM query_table($groups));
DELETE FROM _store.cues WHERE group_id IN (FROM query_table($groups));
