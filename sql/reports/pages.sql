-- name: summary
SELECT
    (SELECT count(*) FROM _store.documents) AS documents,
    (SELECT count(*) FROM _store.sentences) AS sentences,
    words,
    (SELECT coalesce(sum(frequency), 0) FROM _store.pair_counts) AS pairs,
    language,
    tagger,
    concat(window_size, ' ', window_side) AS "window"
FROM _store.corpus;

-- name: field_variety
UNPIVOT (SELECT count(DISTINCT COLUMNS(*)) FROM documents) ON COLUMNS(*);

-- name: tags_at
SELECT sentence_id, position, ordinal - 1, per_mille / 1000
FROM _store.tags SEMI JOIN targets USING (sentence_id, position)
WHERE inventory_id = $inventory;
