-- Headwords, senses with ids, and edits that store only what they change.

ALTER TABLE _store.corpus ADD COLUMN logic_digest BIGINT;  -- of the views and macros installed
ALTER TABLE _store.models ADD COLUMN version INTEGER DEFAULT 1;  -- of the code that made it

CREATE TABLE _store.edits (
    edit_id BIGINT NOT NULL,
    change_id BIGINT NOT NULL,  -- One command may edit many entries.
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    basis BIGINT NOT NULL,  -- the last edit, up to this one, that could change a tag
    made TIMESTAMP NOT NULL,
    undone BOOLEAN NOT NULL
);
COMMENT ON TABLE _store.edits IS 'The history of every entry';

-- In the next five tables a row holds from the edit `added` until the edit `removed`, if any.
CREATE TABLE _store.entries (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    added BIGINT NOT NULL,
    removed BIGINT,
    method VARCHAR NOT NULL,
    settings VARCHAR NOT NULL  -- JSON
);
COMMENT ON TABLE _store.entries IS 'How each headword''s senses were found';

CREATE TABLE _store.senses (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    added BIGINT NOT NULL,
    removed BIGINT,
    sense_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    parent_id INTEGER,
    definition VARCHAR,
    grammar VARCHAR,
    register VARCHAR,
    link VARCHAR,  -- its id in a dictionary
    deleted BOOLEAN NOT NULL DEFAULT false,  -- kept, so that it is not found again
    edits VARCHAR NOT NULL DEFAULT ''  -- what the user did to it, separated by spaces
);
COMMENT ON TABLE _store.senses IS 'The senses of each entry';

CREATE TABLE _store.sense_groups (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    added BIGINT NOT NULL,
    removed BIGINT,
    group_id INTEGER NOT NULL,
    sense_id INTEGER NOT NULL,
    anchor VARCHAR,
    phrase VARCHAR,  -- a pattern that all of its uses have
    gloss VARCHAR  -- a dictionary's description of it, as JSON
);
COMMENT ON TABLE _store.sense_groups IS 'The groups of uses that make up each sense';

CREATE TABLE _store.marks (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    added BIGINT NOT NULL,
    removed BIGINT,
    kind VARCHAR NOT NULL,  -- label, example, rejected or excluded
    sense_id INTEGER,
    sentence VARCHAR NOT NULL,
    start INTEGER NOT NULL,
    sentence_id BIGINT,  -- where it was in the corpus, if anywhere
    position INTEGER
);
COMMENT ON TABLE _store.marks IS 'What the user said of single lines. Each holds its own sentence, and applies wherever that occurs';

CREATE TABLE _store.patterns (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    added BIGINT NOT NULL,
    removed BIGINT,
    ordinal INTEGER NOT NULL,
    sense_id INTEGER NOT NULL,
    pattern VARCHAR NOT NULL
);
COMMENT ON TABLE _store.patterns IS 'The user''s labels for whole patterns, such as object=place';

CREATE TABLE _store.exemplars (
    group_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    sentence VARCHAR NOT NULL,
    start INTEGER NOT NULL,
    sentence_id BIGINT,
    position INTEGER
);
COMMENT ON TABLE _store.exemplars IS 'The sentences that stand for each group, from which any encoder can rebuild it';

CREATE TABLE _store.cues (group_id INTEGER NOT NULL, cue VARCHAR NOT NULL, count INTEGER NOT NULL);
COMMENT ON TABLE _store.cues IS 'The typical features of a group that lacks exemplars, by which it finds new ones';

-- Each version of an inventory becomes an edit that replaced the whole entry.
INSERT INTO _store.edits
SELECT inventory_id, change_id, verb, 'VERB', action, inventory_id, made, undone FROM _store.inventories;

CREATE TEMP TABLE versions AS
SELECT *, verb AS word, 'VERB' AS pos, inventory_id AS added, lead(inventory_id) OVER (PARTITION BY verb ORDER BY inventory_id) AS removed
FROM _store.inventories WHERE NOT undone;

CREATE TEMP TABLE sense_ids AS
SELECT inventory_id, sense, dense_rank() OVER (ORDER BY verb, sense) AS sense_id
FROM _store.parts JOIN _store.inventories USING (inventory_id)
GROUP BY inventory_id, verb, sense;

INSERT INTO _store.entries
SELECT word, pos, origin_id, arg_max_null(removed, added), any_value(method), any_value(settings)
FROM versions GROUP BY word, pos, origin_id;

INSERT INTO _store.senses BY NAME
SELECT
    word, pos, added, removed, sense_id, sense AS name,
    row_number() OVER (PARTITION BY added ORDER BY min(ordinal)) AS ordinal,
    concat_ws(
        ' ',
        CASE WHEN count(DISTINCT automatic_name) > 1 THEN 'merge' END,
        CASE WHEN bool_or(automatic_name <> sense OR (anchor IS NULL AND features = [] AND sense <> 'residue')) THEN 'name' END,
        CASE WHEN bool_or(automatic_name = '' AND features <> []) THEN 'split' END
    ) AS edits
FROM _store.parts JOIN versions USING (inventory_id) JOIN sense_ids USING (inventory_id, sense)
GROUP BY word, pos, added, removed, sense_id, sense;

-- A feature's code held its kind in five bits, under a lemma's id or a small number.
CREATE TEMP TABLE spelt_features AS
SELECT code, kind, lemma, kind || '=' || CASE WHEN code & 31 BETWEEN 14 AND 17 THEN (code >> 5)::VARCHAR ELSE lemma || '/' || class END AS cue
FROM (
    SELECT DISTINCT code, [
        'object', 'subject', 'indirect', 'particle', 'preposition', 'prep_object', 'complement', 'adverb', 'object_of', 'object_modifier',
        'next', 'second_next', 'previous', 'second_previous', 'frame', 'form', 'object_kind', 'subject_kind', 'nearby'
    ][(code & 31) + 1] AS kind
    FROM (SELECT unnest(list_append(features, idiom)) AS code FROM _store.parts)
    WHERE code > 0
)
LEFT JOIN _store.lemmas ON lemma_id = code >> 5;

CREATE TEMP TABLE old_groups AS
SELECT *, dense_rank() OVER (ORDER BY first_seen) AS group_id
FROM (
    SELECT *, min((inventory_id, ordinal)) OVER (PARTITION BY origin_id, anchor, features, counts, idiom, copy) AS first_seen
    FROM (
        SELECT *, row_number() OVER (PARTITION BY inventory_id, anchor, features, counts, idiom ORDER BY ordinal) AS copy
        FROM _store.parts JOIN versions USING (inventory_id) JOIN sense_ids USING (inventory_id, sense)
        WHERE anchor IS NOT NULL OR features <> [] OR automatic_name = 'residue'
    )
);

INSERT INTO _store.sense_groups BY NAME
SELECT
    word, pos, added, removed, group_id, sense_id, kind || '=' || lemma AS phrase,
    coalesce(anchor, CASE WHEN features = [] THEN 'residue' END) AS anchor
FROM old_groups LEFT JOIN spelt_features ON code = idiom;

INSERT INTO _store.cues
SELECT group_id, cue, count
FROM (SELECT group_id, unnest(features) AS code, unnest(counts) AS count FROM old_groups WHERE first_seen = (inventory_id, ordinal))
JOIN spelt_features USING (code)
WHERE cue IS NOT NULL
ORDER BY group_id;

INSERT INTO _store.marks BY NAME
SELECT word, pos, added, removed, 'label' AS kind, sense_id, sentence, start
FROM _store.labels JOIN versions USING (inventory_id) JOIN sense_ids USING (inventory_id, sense)
ORDER BY inventory_id, ordinal;

INSERT INTO _store.patterns BY NAME
SELECT word, pos, added, removed, ordinal, sense_id, pattern
FROM _store.rules JOIN versions USING (inventory_id) JOIN sense_ids USING (inventory_id, sense);

-- Ids are never used again, even after an undo.
CREATE TABLE _store.lexicon AS
SELECT
    (SELECT coalesce(max(sense_id), 0) FROM sense_ids)::INTEGER AS last_sense,
    (SELECT coalesce(max(group_id), 0) FROM old_groups)::INTEGER AS last_group;
COMMENT ON TABLE _store.lexicon IS 'One row: the highest ids given so far';

-- What is derived from entries is keyed by the edit that it is based on.
CREATE TEMP TABLE old_taggings AS FROM _store.taggings;
CREATE TEMP TABLE old_profiles AS FROM _store.profiles JOIN sense_ids USING (inventory_id, sense);

CREATE TABLE _store.tagged_uses (
    basis BIGINT NOT NULL,
    sentence_id BIGINT NOT NULL,
    position SMALLINT NOT NULL,
    sense_id INTEGER NOT NULL,
    per_mille SMALLINT NOT NULL,  -- the confidence
    labelled BOOLEAN NOT NULL
);
COMMENT ON TABLE _store.tagged_uses IS 'The sense of each use';

INSERT INTO _store.tagged_uses BY NAME
SELECT inventory_id AS basis, sentence_id, position, sense_id, per_mille, labelled
FROM _store.tags JOIN (SELECT inventory_id, ordinal, sense_id FROM old_profiles) USING (inventory_id, ordinal)
ORDER BY basis, sentence_id, position;

DROP TABLE _store.inventories;
DROP TABLE _store.parts;
DROP TABLE _store.labels;
DROP TABLE _store.rules;
DROP TABLE _store.tags;
DROP TABLE _store.taggings;
DROP TABLE _store.profiles;
DROP TABLE _store.classifiers;

CREATE TABLE _store.taggings (
    word VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    basis BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    labels_found INTEGER NOT NULL
);
COMMENT ON TABLE _store.taggings IS 'The edit and the corpus that each headword''s tags and profiles came from';
INSERT INTO _store.taggings BY NAME
SELECT verb AS word, 'VERB' AS pos, inventory_id AS basis, revision, labels_found FROM old_taggings;

CREATE TABLE _store.profiles (
    basis BIGINT NOT NULL,
    sense_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,  -- at the time, for stale tags whose sense has gone
    frequency BIGINT NOT NULL,
    share DOUBLE NOT NULL,
    substitutes VARCHAR[] NOT NULL DEFAULT [],
    objects VARCHAR[] NOT NULL DEFAULT [],
    subjects VARCHAR[] NOT NULL DEFAULT [],
    prepositions VARCHAR[] NOT NULL DEFAULT [],
    examples VARCHAR[] NOT NULL DEFAULT [],
    example_lines VARCHAR[] NOT NULL DEFAULT []
);
COMMENT ON TABLE _store.profiles IS 'The evidence for each sense';
INSERT INTO _store.profiles BY NAME
SELECT * EXCLUDE (inventory_id, ordinal, sense), inventory_id AS basis, sense AS name FROM old_profiles;

-- In pieces of 1,000 bytes, since to read one long value DuckDB would load every word's.
CREATE TABLE _store.classifiers (
    basis BIGINT NOT NULL,
    maker VARCHAR NOT NULL,  -- the encoder and its version
    start INTEGER NOT NULL,
    content BLOB NOT NULL
);
COMMENT ON TABLE _store.classifiers IS 'What was learnt for each entry, kept for new sentences';

DROP TABLE versions;
DROP TABLE sense_ids;
DROP TABLE spelt_features;
DROP TABLE old_groups;
DROP TABLE old_taggings;
DROP TABLE old_profiles;
