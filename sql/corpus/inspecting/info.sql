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

-- name: fields
SELECT column_name AS field, column_type AS type FROM (DESCRIBE documents);

-- name: models
SELECT model AS name, CASE
    WHEN models.revision = corpus.revision THEN 'current'
    WHEN prefix(model, 'context') AND models.revision IN (SELECT revision FROM _store.recent_revisions) THEN 'in use; the corpus has grown a little'
    ELSE 'stale; rebuilt when next needed'
END AS state
FROM _store.models, _store.corpus
UNION ALL
SELECT
    concat('senses of ', CASE WHEN count(*) > 8 THEN concat(count(*), ' words') ELSE string_agg(word, ', ' ORDER BY word) END),
    CASE WHEN stale IS false THEN 'tagged' ELSE 'to be tagged when next needed' END AS state
FROM _store.current_entries LEFT JOIN _store.tagged_words USING (word, pos)
GROUP BY state
ORDER BY name;

-- name: views
SELECT view_name AS name, 'view' AS kind, comment
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
UNION ALL
SELECT concat(function_name, '(', array_to_string(parameters, ', '), ')'), 'macro', comment
FROM duckdb_functions()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
ORDER BY kind DESC, name;
