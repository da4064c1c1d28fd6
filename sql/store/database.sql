-- name: corpus
SELECT revision, language, tagger, window_size, window_side, words FROM _store.corpus;

-- name: keep
CREATE TEMP TABLE {name} AS
{query}

-- name: drop
DROP TABLE IF EXISTS temp.{name};

-- name: set_memory_limit
SET memory_limit = $limit;

-- name: reset_memory_limit
RESET memory_limit;

-- name: disable_optimizers
SET disabled_optimizers = $names;

-- name: enable_optimizers
RESET disabled_optimizers;

-- name: begin_read_only
BEGIN TRANSACTION READ ONLY;
