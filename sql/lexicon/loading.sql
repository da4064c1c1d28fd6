-- name: entries
WITH wanted AS MATERIALIZED (FROM _store.current_entries SEMI JOIN query_table($wanted) USING (word, pos))
SELECT word, pos, method, senses, sense_groups, marks, rules, settings, origin_id, version, basis
FROM wanted
LEFT JOIN (
    SELECT word, pos, list((sense_id, name, parent_id, definition, grammar, register, link, deleted, edits) ORDER BY ordinal) AS senses
    FROM _store.senses SEMI JOIN wanted USING (word, pos) WHERE removed IS NULL GROUP BY word, pos
) USING (word, pos)
LEFT JOIN (
    SELECT word, pos, list((group_id, sense_id, anchor, phrase, gloss) ORDER BY group_id) AS sense_groups
    FROM _store.sense_groups SEMI JOIN wanted USING (word, pos) WHERE removed IS NULL GROUP BY word, pos
) USING (word, pos)
LEFT JOIN (
    SELECT word, pos, list((sense_id, kind, sentence, start, sentence_id, position) ORDER BY added, sentence, start, kind) AS marks
    FROM _store.marks SEMI JOIN wanted USING (word, pos) WHERE removed IS NULL GROUP BY word, pos
) USING (word, pos)
LEFT JOIN (
    SELECT word, pos, list((pattern, sense_id) ORDER BY ordinal) AS rules
    FROM _store.patterns SEMI JOIN wanted USING (word, pos) WHERE removed IS NULL GROUP BY word, pos
) USING (word, pos)
ORDER BY word, pos;

-- name: exemplars_and_cues
WITH wanted AS MATERIALIZED (
    SELECT group_id FROM _store.sense_groups SEMI JOIN query_table($wanted) USING (word, pos) WHERE removed IS NULL
)
SELECT * EXCLUDE (ordinal)
FROM (
    SELECT group_id, false AS is_cue, sentence, start, sentence_id, position, ordinal FROM _store.exemplars SEMI JOIN wanted USING (group_id)
    UNION ALL
    SELECT group_id, true, cue, count, NULL, NULL, 0 FROM _store.cues SEMI JOIN wanted USING (group_id)
)
ORDER BY group_id, ordinal, sentence;

-- name: listed
SELECT unnest($words::VARCHAR[]) AS word, unnest($classes::VARCHAR[]) AS pos;
