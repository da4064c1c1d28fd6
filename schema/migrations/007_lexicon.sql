ALTER TABLE _store.corpus ADD COLUMN logic_digest BIGINT;  -- of the views and macros installed
ALTER TABLE _store.models ADD COLUMN version INTEGER DEFAULT 1;  -- of the code that made it
