-- Until the batch is stored, each of its types stands as a lemma of its own.
CREATE TEMP TABLE countable_types AS
SELECT type_id, type_id AS lemma_id, split_part(key, chr(9), 3) AS pos
FROM (SELECT generate_subscripts(keys, 1)::INTEGER AS type_id, unnest(keys) AS key FROM (SELECT string_split($keys, chr(10)) AS keys))
