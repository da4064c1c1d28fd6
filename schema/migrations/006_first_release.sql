-- The tables of the first release. Everything in _store is private.
CREATE SCHEMA _store;

CREATE TABLE _store.corpus (
    schema_version INTEGER NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    language VARCHAR NOT NULL DEFAULT 'en',
    tagger VARCHAR NOT NULL DEFAULT 'builtin',
    window_size INTEGER NOT NULL DEFAULT 5,
    window_side VARCHAR NOT NULL DEFAULT 'after',
    words BIGINT NOT NULL DEFAULT 0,
    -- Ids are never used again, so a line's id always means the same line.
    last_document BIGINT NOT NULL DEFAULT 0,
    last_sentence BIGINT NOT NULL DEFAULT 0,
    compacted_pairs BIGINT NOT NULL DEFAULT 0
);
COMMENT ON TABLE _store.corpus IS 'One row: the settings and the size of the corpus';
INSERT INTO _store.corpus DEFAULT VALUES;

CREATE TABLE _store.sources (
    source_id BIGINT NOT NULL,
    path VARCHAR NOT NULL,  -- relative to the database
    name VARCHAR NOT NULL,
    folder VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    options VARCHAR NOT NULL
);
COMMENT ON TABLE _store.sources IS 'Ingested files, to tell whether one is new, changed or the same';

CREATE TABLE _store.documents (
    document_id BIGINT NOT NULL,
    source_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,
    metadata MAP(VARCHAR, VARCHAR) NOT NULL
);
COMMENT ON TABLE _store.documents IS 'Documents, with the metadata that their own file gave them';

CREATE TABLE _store.descriptions (
    source_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,  -- of one document, or '' for all in the file
    metadata MAP(VARCHAR, VARCHAR) NOT NULL
);
COMMENT ON TABLE _store.descriptions IS 'Metadata from --metadata, which outlives a change to the file';

CREATE TABLE _store.lemmas (
    lemma_id INTEGER NOT NULL,
    lemma VARCHAR NOT NULL,
    class VARCHAR NOT NULL
);
COMMENT ON TABLE _store.lemmas IS 'Lower-cased lemmas by word class; proper nouns are in class NOUN';

CREATE TABLE _store.types (
    type_id INTEGER NOT NULL,  -- from 1 with no gaps, so it can index a list
    form VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,  -- '' if the same as the form
    pos VARCHAR NOT NULL,
    tag VARCHAR NOT NULL,
    relation VARCHAR NOT NULL,
    written VARCHAR NOT NULL,  -- with the space before it; ' ' if that is a space and the form
    lemma_id INTEGER NOT NULL
);
COMMENT ON TABLE _store.types IS 'Each distinct token';

CREATE TABLE _store.sentences (
    sentence_id BIGINT NOT NULL,
    document_id BIGINT NOT NULL,
    types INTEGER[] NOT NULL,
    heads SMALLINT[]  -- NULL if the sentence was not parsed
);
COMMENT ON TABLE _store.sentences IS 'The text, as lists of types';

-- Counts are ledgers: a change to the corpus appends rows, so its cost follows its own size.
CREATE TABLE _store.lemma_counts (lemma_id INTEGER NOT NULL, frequency BIGINT NOT NULL);
COMMENT ON TABLE _store.lemma_counts IS 'A lemma''s frequency is the sum of its rows';

CREATE TABLE _store.pair_counts (
    verb_id INTEGER NOT NULL,
    collocate_id INTEGER NOT NULL,
    frequency BIGINT NOT NULL
);
COMMENT ON TABLE _store.pair_counts IS 'A pair''s frequency is the sum of its rows';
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

CREATE TABLE _store.classes (class INTEGER NOT NULL, level INTEGER NOT NULL, name VARCHAR NOT NULL, probability DOUBLE NOT NULL);
COMMENT ON TABLE _store.classes IS 'Each class, named by its typical words';

CREATE TABLE _store.memberships (
    lemma_id INTEGER NOT NULL,
    class INTEGER NOT NULL,
    probability FLOAT NOT NULL,
    word_probability FLOAT NOT NULL
);
COMMENT ON TABLE _store.memberships IS 'P(class | word) and P(word | class) for leaf classes';

CREATE TABLE _store.arcs (
    parent INTEGER NOT NULL,
    child INTEGER NOT NULL,
    probability DOUBLE NOT NULL,
    parent_probability DOUBLE NOT NULL
);
COMMENT ON TABLE _store.arcs IS 'P(child | parent) and P(parent | child)';
