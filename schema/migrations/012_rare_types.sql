CREATE TABLE _store.rare_types (
    type_id INTEGER NOT NULL,
    sentence_id BIGINT  -- NULL if some slice of the corpus has the type too often to list
);
COMMENT ON TABLE _store.rare_types IS 'The sentences of each rare type, up to last_indexed';

ALTER TABLE _store.corpus ADD COLUMN last_indexed BIGINT DEFAULT 0;
