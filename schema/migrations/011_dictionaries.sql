-- Dictionaries, and the tags that they give to every word of a text.

CREATE TABLE _store.dictionaries (dictionary_id INTEGER NOT NULL, name VARCHAR NOT NULL);
COMMENT ON TABLE _store.dictionaries IS 'The dictionaries that the user has added';

CREATE TABLE _store.meanings (
    dictionary_id INTEGER NOT NULL,
    word VARCHAR NOT NULL,  -- in lower case; a phrase has spaces
    pos VARCHAR NOT NULL,  -- '' for any
    place INTEGER NOT NULL,  -- in the dictionary
    id VARCHAR NOT NULL,
    definition VARCHAR,
    name VARCHAR,
    parent VARCHAR,
    grammar VARCHAR,
    register VARCHAR,
    examples VARCHAR[] NOT NULL,
    synonyms VARCHAR[] NOT NULL,
    rank INTEGER NOT NULL  -- by frequency, where the dictionary tells that; else 1
);
COMMENT ON TABLE _store.meanings IS 'The senses of each dictionary';

CREATE TABLE _store.dictionary_tags (
    dictionary_id INTEGER NOT NULL,
    sentence_id BIGINT NOT NULL,
    position SMALLINT NOT NULL,
    last_position SMALLINT NOT NULL,
    place INTEGER NOT NULL,  -- of the sense
    per_mille SMALLINT NOT NULL
);
COMMENT ON TABLE _store.dictionary_tags IS 'A dictionary''s sense for each word or phrase';

CREATE TABLE _store.dictionary_progress (dictionary_id INTEGER NOT NULL, encoder VARCHAR NOT NULL, sentence_id BIGINT NOT NULL);
COMMENT ON TABLE _store.dictionary_progress IS 'The sentences that are tagged, so that an interrupted run can resume';

CREATE TABLE _store.gloss_vectors (encoder VARCHAR NOT NULL, key VARCHAR NOT NULL, vector BLOB NOT NULL);
COMMENT ON TABLE _store.gloss_vectors IS 'The vector of each definition that was needed, by a digest of its text';
