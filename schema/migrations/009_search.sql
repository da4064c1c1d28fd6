CREATE TABLE _store.sketches (
    lemma_id INTEGER NOT NULL,
    feature VARCHAR NOT NULL,
    marker_id INTEGER NOT NULL,
    from_head BOOLEAN NOT NULL,
    collocate_id INTEGER NOT NULL,
    frequency BIGINT NOT NULL
);
COMMENT ON TABLE _store.sketches IS 'Counts of the relations of the common words that have been sketched';

CREATE TABLE _store.set_aside (
    sentence_id BIGINT NOT NULL,
    document_id BIGINT NOT NULL,
    types INTEGER[] NOT NULL,
    heads SMALLINT[]
);
COMMENT ON TABLE _store.set_aside IS 'The sentences that dedupe took out, kept so that it can put them back';
