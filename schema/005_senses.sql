-- Sense inventories, the user's edits, trained models and tags.

-- An edit stores a whole new version of a verb's inventory, so undoing it loses nothing.
CREATE TABLE _store.inventories (
    inventory_id BIGINT NOT NULL,
    verb VARCHAR NOT NULL,
    origin_id BIGINT NOT NULL,  -- the version that cluster, induce or import made
    method VARCHAR NOT NULL,
    settings VARCHAR NOT NULL,  -- JSON
    action VARCHAR NOT NULL,
    change_id BIGINT NOT NULL,  -- One command may change many verbs.
    made TIMESTAMP NOT NULL,
    undone BOOLEAN NOT NULL
);
COMMENT ON TABLE _store.inventories IS 'Every version of every verb''s inventory';

CREATE TABLE _store.parts (
    inventory_id BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    sense VARCHAR NOT NULL,  -- Merged parts share it.
    automatic_name VARCHAR NOT NULL,
    anchor VARCHAR,
    -- A group of uses is kept as counts of its features, which outlive the model and the documents.
    features INTEGER[] NOT NULL,
    counts INTEGER[] NOT NULL,
    idiom INTEGER NOT NULL
);
COMMENT ON TABLE _store.parts IS 'What each sense is made of: anchors, and groups of uses';

CREATE TABLE _store.labels (
    inventory_id BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    sense VARCHAR NOT NULL,
    sentence VARCHAR NOT NULL,
    start INTEGER NOT NULL,
    features INTEGER[] NOT NULL
);
COMMENT ON TABLE _store.labels IS 'The user''s labels. Each holds its own sentence, and applies wherever that occurs';

CREATE TABLE _store.rules (
    inventory_id BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    sense VARCHAR NOT NULL,
    pattern VARCHAR NOT NULL
);
COMMENT ON TABLE _store.rules IS 'The user''s labels for whole patterns, such as object=place';

CREATE TABLE _store.pvn (
    origin_id BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    anchor VARCHAR NOT NULL,
    noun VARCHAR NOT NULL,
    noun_frequency BIGINT NOT NULL,
    pair_frequency BIGINT NOT NULL,
    mi DOUBLE NOT NULL,
    sense_frequency DOUBLE NOT NULL,
    sense_mi DOUBLE NOT NULL,
    revision BIGINT NOT NULL
);
COMMENT ON TABLE _store.pvn IS 'The pvn table of each inventory that cluster made';

CREATE TABLE _store.models (
    model VARCHAR NOT NULL,
    revision BIGINT NOT NULL,
    settings VARCHAR NOT NULL  -- JSON
);
COMMENT ON TABLE _store.models IS 'Derived data, with the revision of the corpus that it came from';

CREATE TABLE _store.arrays (model VARCHAR NOT NULL, content BLOB NOT NULL);
COMMENT ON TABLE _store.arrays IS 'A model''s small arrays, in NumPy''s format';

CREATE TABLE _store.vectors (model VARCHAR NOT NULL, code INTEGER NOT NULL, scale FLOAT NOT NULL, vector BLOB NOT NULL);
COMMENT ON TABLE _store.vectors IS 'A model''s vector for each feature or word: signed bytes, times the scale';

CREATE TABLE _store.relations (
    head_id INTEGER NOT NULL,
    feature VARCHAR NOT NULL,
    marker_id INTEGER NOT NULL,  -- the preposition, or 0
    dependent_id INTEGER NOT NULL,
    frequency BIGINT NOT NULL
);
COMMENT ON TABLE _store.relations IS 'Counts of the grammatical relations in the view features';

CREATE TABLE _store.taggings (
    verb VARCHAR NOT NULL,
    inventory_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    labels_found INTEGER NOT NULL
);
COMMENT ON TABLE _store.taggings IS 'The inventory and the corpus that each verb''s tags and profiles came from';

-- In pieces of 1,000 bytes, since to read one long value DuckDB would load every verb's.
CREATE TABLE _store.classifiers (inventory_id BIGINT NOT NULL, start INTEGER NOT NULL, content BLOB NOT NULL);
COMMENT ON TABLE _store.classifiers IS 'What tagged each verb, kept for new sentences';

CREATE TABLE _store.profiles (
    inventory_id BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    sense VARCHAR NOT NULL,
    frequency BIGINT NOT NULL,
    share DOUBLE NOT NULL,
    substitutes VARCHAR[] NOT NULL,
    objects VARCHAR[] NOT NULL,
    subjects VARCHAR[] NOT NULL,
    prepositions VARCHAR[] NOT NULL,
    examples VARCHAR[] NOT NULL,
    example_lines VARCHAR[] NOT NULL
);
COMMENT ON TABLE _store.profiles IS 'The evidence for each sense';

CREATE TABLE _store.tags (
    inventory_id BIGINT NOT NULL,
    sentence_id BIGINT NOT NULL,
    position SMALLINT NOT NULL,
    ordinal SMALLINT NOT NULL,
    per_mille SMALLINT NOT NULL,  -- the confidence
    labelled BOOLEAN NOT NULL
);
COMMENT ON TABLE _store.tags IS 'The sense of each occurrence';

CREATE VIEW _store.current_inventories AS
FROM _store.inventories
WHERE inventory_id IN (SELECT max(inventory_id) FROM _store.inventories WHERE NOT undone GROUP BY verb);

CREATE VIEW _store.tagged_verbs AS
SELECT
    verb,
    taggings.inventory_id,
    taggings.revision <> corpus.revision OR taggings.inventory_id <> current.inventory_id AS stale
FROM _store.taggings JOIN _store.current_inventories AS current USING (verb), _store.corpus;

CREATE VIEW pvn AS
SELECT
    verb, coalesce(sense, pvn.anchor) AS sense, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi,
    pvn.revision <> corpus.revision AS stale
FROM _store.pvn
JOIN _store.current_inventories AS current USING (origin_id)
LEFT JOIN (
    SELECT inventory_id, anchor, arg_min(sense, ordinal) AS sense FROM _store.parts GROUP BY inventory_id, anchor
) AS parts ON parts.inventory_id = current.inventory_id AND parts.anchor = pvn.anchor
CROSS JOIN _store.corpus
ORDER BY verb, pvn.ordinal;
COMMENT ON VIEW pvn IS 'The nouns that mark each sense of each clustered verb; stale if the corpus has changed since';

CREATE VIEW senses AS
WITH named AS (
    SELECT verb, inventory_id, method, sense, min(ordinal) AS ordinal, list(DISTINCT anchor ORDER BY anchor) FILTER (anchor <> 'residue') AS anchors
    FROM _store.current_inventories JOIN _store.parts USING (inventory_id)
    GROUP BY verb, inventory_id, method, sense
)
SELECT
    verb, sense, method, anchors, frequency, share, substitutes, objects, subjects, prepositions, examples,
    coalesce(stale, true) AS stale
FROM named
LEFT JOIN _store.profiles USING (inventory_id, sense)
LEFT JOIN _store.tagged_verbs USING (verb, inventory_id)
ORDER BY verb, named.ordinal;
COMMENT ON VIEW senses IS 'The current senses of each verb; stale until `wsddb tag` has worked out their evidence';

CREATE VIEW sense_tags AS
SELECT sentence_id, position::INTEGER AS position, verb, sense, per_mille / 1000 AS confidence, labelled, stale
FROM _store.tags
JOIN _store.tagged_verbs USING (inventory_id)
JOIN _store.profiles USING (inventory_id, ordinal)
WHERE sentence_id IN (SELECT sentence_id FROM _store.sentences);
COMMENT ON VIEW sense_tags IS 'The sense of each occurrence of each tagged verb; stale if its inventory or the corpus has changed since';

CREATE VIEW labels AS
SELECT verb, sense, sentence, start, NULL AS pattern FROM _store.labels JOIN _store.current_inventories USING (inventory_id)
UNION ALL
SELECT verb, sense, NULL, NULL, pattern FROM _store.rules JOIN _store.current_inventories USING (inventory_id);
COMMENT ON VIEW labels IS 'The user''s labels, of sentences and of patterns';
