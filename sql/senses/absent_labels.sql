SELECT verb, count(*) - labels_found AS absent
FROM _store.taggings JOIN _store.labels USING (inventory_id)
WHERE verb IN $verbs
GROUP BY verb, labels_found
HAVING absent > 0
ORDER BY verb
