DELETE FROM _store.relations;
INSERT INTO _store.relations
SELECT head_id, feature, marker_id, dependent_id, count(*)
FROM _store.relation_rows('_store.sentences')
GROUP BY ALL
ORDER BY head_id, feature, marker_id, dependent_id
