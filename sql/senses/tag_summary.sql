SELECT
    verb, (SELECT count(*) FROM _store.profiles WHERE profiles.inventory_id = taggings.inventory_id) AS senses,
    coalesce(occurrences, 0) AS occurrences, coalesce(labelled, 0) AS labelled, mean_confidence
FROM _store.taggings
SEMI JOIN _store.current_inventories USING (inventory_id)
LEFT JOIN (
    SELECT inventory_id, count(*) AS occurrences, count_if(labelled)::BIGINT AS labelled, avg(per_mille) / 1000 AS mean_confidence
    FROM _store.tags GROUP BY inventory_id
) USING (inventory_id)
WHERE $verbs IS NULL OR verb IN (SELECT unnest($verbs::VARCHAR[]))
ORDER BY occurrences DESC, verb
