-- A neural encoder's vectors, what decided each tag, and evidence for every word class.

CREATE TABLE _store.use_vectors (
    encoder VARCHAR NOT NULL,  -- the model, its adapters and the version of the code
    lemma_id INTEGER NOT NULL,
    sentence_id BIGINT NOT NULL,
    position SMALLINT NOT NULL,
    vector BLOB NOT NULL  -- its direction, a signed byte for each dimension
);
COMMENT ON TABLE _store.use_vectors IS 'The uses that a neural encoder has read. They last as long as their sentences';

ALTER TABLE _store.tagged_uses ADD COLUMN encoded BOOLEAN DEFAULT true;  -- false if the fast classifier decided

ALTER TABLE _store.profiles ADD COLUMN modifiers VARCHAR[] DEFAULT [];
ALTER TABLE _store.profiles ADD COLUMN modifies VARCHAR[] DEFAULT [];
ALTER TABLE _store.profiles ADD COLUMN verbs VARCHAR[] DEFAULT [];
