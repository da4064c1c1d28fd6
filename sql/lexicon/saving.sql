-- name: next_ids
SELECT (SELECT coalesce(max(edit_id), 0) + 1 FROM _store.edits), last_sense + 1, last_group + 1 FROM _store.lexicon;

-- name: add_edits
INSERT INTO _store.edits
SELECT edit[1], $change, edit[2], edit[3], $action, edit[4], date_trunc('second', make_timestamp(epoch_us(now()))), false
FROM (SELECT unnest($edits::JSON::VARCHAR[][]) AS edit);
UPDATE _store.lexicon SET last_sense = $last_sense, last_group = $last_group;

-- name: change_entries
UPDATE _store.entries AS old SET removed = edit_id FROM _store.changed_rows($rows) AS row
WHERE NOT is_added AND removed IS NULL AND old.word = row.word AND old.pos = row.pos;
INSERT INTO _store.entries BY NAME
SELECT
    word, pos, cells[1] AS added, cells[2] AS method, cells[3] AS settings
FROM _store.changed_rows($rows) WHERE is_added;

-- name: change_senses
UPDATE _store.senses AS old SET removed = edit_id FROM _store.changed_rows($rows) AS row
WHERE NOT is_added AND removed IS NULL AND old.word = row.word AND old.pos = row.pos AND sense_id = cells[1]::INTEGER;
INSERT INTO _store.senses BY NAME
SELECT
    word, pos, edit_id AS added, cells[1] AS sense_id, cells[2] AS name, cells[3] AS parent_id, cells[4] AS definition, cells[5] AS grammar,
    cells[6] AS register, cells[7] AS link, cells[8] AS deleted, cells[9] AS edits, cells[10] AS ordinal
FROM _store.changed_rows($rows) WHERE is_added;

-- name: change_groups
UPDATE _store.sense_groups AS old SET removed = edit_id FROM _store.changed_rows($rows) AS row
WHERE NOT is_added AND removed IS NULL AND old.word = row.word AND old.pos = row.pos AND group_id = cells[1]::INTEGER;
INSERT INTO _store.sense_groups BY NAME
SELECT
    word, pos, edit_id AS added, cells[1] AS group_id, cells[2] AS sense_id, cells[3] AS anchor, cells[4] AS phrase, cells[5] AS gloss
FROM _store.changed_rows($rows) WHERE is_added;

-- name: change_marks
UPDATE _store.marks AS old SET removed = edit_id FROM _store.changed_rows($rows) AS row
WHERE NOT is_added AND removed IS NULL AND old.word = row.word AND old.pos = row.pos AND kind = cells[1] AND sentence = cells[2] AND start = cells[3]::INTEGER;
INSERT INTO _store.marks BY NAME
SELECT
    word, pos, edit_id AS added, cells[1] AS kind, cells[2] AS sentence, cells[3] AS start,
    cells[4] AS sense_id, cells[5] AS sentence_id, cells[6] AS position
FROM _store.changed_rows($rows) WHERE is_added;

-- name: change_rules
UPDATE _store.patterns AS old SET removed = edit_id FROM _store.changed_rows($rows) AS row
WHERE NOT is_added AND removed IS NULL AND old.word = row.word AND old.pos = row.pos AND pattern = cells[1];
INSERT INTO _store.patterns BY NAME
SELECT
    word, pos, edit_id AS added, cells[1] AS pattern, cells[2] AS sense_id, cells[3] AS ordinal
FROM _store.changed_rows($rows) WHERE is_added;

-- name: last_change
SELECT edit_id, word, pos, action
FROM _store.edits
WHERE NOT undone AND word = coalesce($word, word) AND pos = coalesce($pos, pos)
QUALIFY change_id = max(change_id) OVER ();

-- name: undo
UPDATE _store.edits SET undone = true WHERE edit_id IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.entries WHERE added IN (SELECT edit_id FROM query_table($edits));
UPDATE _store.entries SET removed = NULL WHERE removed IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.senses WHERE added IN (SELECT edit_id FROM query_table($edits));
UPDATE _store.senses SET removed = NULL WHERE removed IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.sense_groups WHERE added IN (SELECT edit_id FROM query_table($edits));
UPDATE _store.sense_groups SET removed = NULL WHERE removed IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.marks WHERE added IN (SELECT edit_id FROM query_table($edits));
UPDATE _store.marks SET removed = NULL WHERE removed IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.patterns WHERE added IN (SELECT edit_id FROM query_table($edits));
UPDATE _store.patterns SET removed = NULL WHERE removed IN (SELECT edit_id FROM query_table($edits));

DELETE FROM _store.exemplars WHERE group_id NOT IN (SELECT group_id FROM _store.sense_groups);
DELETE FROM _store.cues WHERE group_id NOT IN (SELECT group_id FROM _store.sense_groups);

SELECT _store.verb_of(word, pos) AS verb, action, word, pos FROM query_table($edits) ORDER BY edit_id;

-- name: history
SELECT _store.verb_of(word, pos) AS verb, action, strftime(made, '%Y-%m-%d %H:%M UTC') AS made, undone, word, pos
FROM _store.edits
WHERE word = coalesce($word, word) AND pos = coalesce($pos, pos)
ORDER BY edit_id;
