-- name: stored
SELECT basis, list(content ORDER BY start) FROM _store.classifiers WHERE basis IN $bases AND maker = $maker GROUP BY basis;

-- name: store
DELETE FROM _store.classifiers
WHERE basis IN (SELECT basis FROM query_table($classifiers)) OR basis NOT IN (SELECT basis FROM _store.current_entries);

INSERT INTO _store.classifiers
SELECT basis, $maker, start, classifier[start : start + 999]
FROM (SELECT *, unnest(range(1, octet_length(classifier) + 1, 1000)) AS start FROM query_table($classifiers));
