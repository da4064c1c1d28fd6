-- name: overview
SELECT verb, sense, frequency, share, substitutes, objects, subjects, prepositions, examples, example_lines
FROM _store.taggings JOIN _store.profiles USING (inventory_id)
JOIN (SELECT unnest($verbs::VARCHAR[]) AS verb, generate_subscripts($verbs::VARCHAR[], 1) AS place) USING (verb)
ORDER BY place, ordinal;

-- name: chosen_shares
SELECT verb, sense, count(*), count(*) / sum(count(*)) OVER (PARTITION BY verb)
FROM sense_tags JOIN _store.sentences USING (sentence_id) SEMI JOIN chosen_documents USING (document_id)
WHERE verb IN $verbs
GROUP BY verb, sense;

-- name: absent_labels
SELECT verb, count(*) - labels_found AS absent
FROM _store.taggings JOIN _store.labels USING (inventory_id)
WHERE verb IN $verbs
GROUP BY verb, labels_found
HAVING absent > 0
ORDER BY verb;

-- name: has_inventory
SELECT count(*) > 0 FROM _store.inventories WHERE verb = $verb AND NOT undone;

-- name: tag_summary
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
ORDER BY occurrences DESC, verb;
