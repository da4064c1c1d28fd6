-- Where each file was, in full, so that it is still known after the database alone has moved.
ALTER TABLE _store.sources ADD COLUMN location VARCHAR DEFAULT '';

CREATE TABLE _store.removals (
    source_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,  -- a hash of its text, from which the text cannot be read
    description VARCHAR NOT NULL  -- a hash of its metadata
);
COMMENT ON TABLE _store.removals IS 'Documents that the user took out, which stay out when their file is read again';

ALTER TABLE _store.types ADD COLUMN feats VARCHAR DEFAULT '';
-- It is a later word of a multiword token, as `dem` is in `im`.
ALTER TABLE _store.types ADD COLUMN continues BOOLEAN DEFAULT false;

CREATE TABLE _store.sentence_names (sentence_id BIGINT NOT NULL, name VARCHAR NOT NULL);
COMMENT ON TABLE _store.sentence_names IS 'The sent_id of each sentence that came with one';
