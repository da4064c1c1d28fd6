-- name: contents
SELECT
    word, pos, coalesce(frequency, 0) AS frequency, names, defined, coalesce(labels, 0) AS labels,
    action, strftime(made, '%Y-%m-%d') AS made
FROM _store.current_entries
JOIN (
    SELECT word, pos, list(name ORDER BY ordinal) AS names, count(definition) AS defined FROM _store.current_senses GROUP BY word, pos
) USING (word, pos)
JOIN (SELECT edit_id AS version, action, made FROM _store.edits) USING (version)
LEFT JOIN (SELECT lemma AS word, class AS pos, frequency FROM _store.frequencies) USING (word, pos)
LEFT JOIN (SELECT word, pos, count(sense_id) AS labels FROM _store.marks WHERE removed IS NULL GROUP BY word, pos) USING (word, pos)
ORDER BY version DESC;
