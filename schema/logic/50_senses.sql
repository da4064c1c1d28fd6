-- Senses, labels and tags.

CREATE MACRO _store.verb_of(word, pos) AS CASE pos WHEN 'VERB' THEN word END;

CREATE VIEW _store.current_entries AS
SELECT word, pos, method, settings, added AS origin_id, version, basis
FROM _store.entries JOIN (
    SELECT word, pos, max(edit_id) AS version, max(basis) AS basis FROM _store.edits WHERE NOT undone GROUP BY word, pos
) USING (word, pos)
WHERE removed IS NULL;

CREATE VIEW _store.current_senses AS FROM _store.senses WHERE removed IS NULL AND NOT deleted;

CREATE VIEW _store.tagged_words AS
SELECT word, pos, taggings.basis, taggings.revision <> corpus.revision OR taggings.basis <> entry.basis AS stale
FROM _store.taggings JOIN _store.current_entries AS entry USING (word, pos), _store.corpus;

CREATE OR REPLACE VIEW pvn AS
SELECT
    word AS verb, coalesce(name, anchor) AS sense, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi,
    pvn.revision <> corpus.revision AS stale
FROM _store.pvn
JOIN _store.current_entries USING (origin_id)
LEFT JOIN (
    SELECT senses.word, senses.pos, anchor, arg_min(name, ordinal) AS name
    FROM _store.sense_groups JOIN _store.current_senses AS senses USING (sense_id)
    WHERE sense_groups.removed IS NULL
    GROUP BY ALL
) USING (word, pos, anchor)
CROSS JOIN _store.corpus
ORDER BY verb, pvn.ordinal;
COMMENT ON VIEW pvn IS 'The nouns that mark each sense of each clustered verb; stale if the corpus has changed since';

CREATE OR REPLACE VIEW senses AS
SELECT
    _store.verb_of(word, pos) AS verb, senses.name AS sense, method, anchors, frequency, share,
    substitutes, objects, subjects, prepositions, examples, coalesce(stale, true) AS stale,
    word, pos, sense_id, parent_id, definition, grammar, register, link, modifiers, modifies, verbs
FROM _store.current_senses AS senses
JOIN _store.current_entries USING (word, pos)
LEFT JOIN (
    SELECT sense_id, list(DISTINCT anchor ORDER BY anchor) AS anchors
    FROM _store.sense_groups WHERE removed IS NULL AND anchor <> 'residue' GROUP BY sense_id
) USING (sense_id)
LEFT JOIN _store.profiles USING (basis, sense_id)
LEFT JOIN _store.tagged_words USING (word, pos, basis)
ORDER BY word, pos, ordinal;
COMMENT ON VIEW senses IS 'The current senses of each headword; stale until `wsddb tag` has worked out their evidence';

CREATE OR REPLACE VIEW sense_tags AS
SELECT
    sentence_id, position::INTEGER AS position, _store.verb_of(word, pos) AS verb, sense,
    per_mille / 1000 AS confidence, labelled, stale, word, pos, sense_id,
    CASE WHEN labelled THEN 'label' WHEN encoded THEN 'encoder' ELSE 'classifier' END AS decided_by
FROM _store.tagged_uses
JOIN (
    SELECT basis, sense_id, tagged.word, tagged.pos, coalesce(senses.name, profiles.name) AS sense, stale
    FROM _store.tagged_words AS tagged JOIN _store.profiles USING (basis) LEFT JOIN _store.current_senses AS senses USING (sense_id)
) USING (basis, sense_id)
WHERE sentence_id IN (SELECT sentence_id FROM _store.sentences);
COMMENT ON VIEW sense_tags IS 'The sense of each use of each tagged headword; stale if its entry or the corpus has changed since';

CREATE OR REPLACE VIEW labels AS
SELECT _store.verb_of(word, pos) AS verb, name AS sense, sentence, start, pattern, word, pos, sense_id, kind
FROM (
    SELECT word, pos, sense_id, kind, sentence, start, NULL AS pattern FROM _store.marks WHERE removed IS NULL
    UNION ALL
    SELECT word, pos, sense_id, 'label', NULL, NULL, pattern FROM _store.patterns WHERE removed IS NULL
)
LEFT JOIN (SELECT sense_id, name FROM _store.current_senses) USING (sense_id)
ORDER BY pattern NULLS FIRST, word, pos, sentence, start, kind;
COMMENT ON VIEW labels IS 'What the user said of sentences and patterns: a label, a chosen or rejected example, or an excluded line';

-- An edit sends the rows that it adds or removes as a JSON list of lists.
CREATE MACRO _store.changed_rows(lists) AS TABLE
SELECT cells[1] AS word, cells[2] AS pos, cells[3]::BIGINT AS edit_id, cells[4]::BOOLEAN AS is_added, cells[5:] AS cells
FROM (SELECT unnest(lists::JSON::VARCHAR[][]) AS cells);
