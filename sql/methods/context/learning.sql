-- name: stored
SELECT basis, revision, list(content ORDER BY start) FROM _store.classifiers WHERE basis IN $bases AND maker = $maker GROUP BY basis, revision;

-- name: store
DELETE FROM _store.classifiers
WHERE basis IN (SELECT basis FROM query_table($classifiers)) OR basis NOT IN (SELECT basis FROM _store.current_entries);

INSERT INTO _store.classifiers
SELECT basis, $maker, start, content, revision FROM query_table($classifiers), _store.corpus;
