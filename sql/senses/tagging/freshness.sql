-- name: is_tagged
SELECT NOT stale FROM _store.tagged_verbs WHERE verb = $verb;

-- name: untagged_verbs
SELECT verb
FROM _store.current_inventories LEFT JOIN _store.tagged_verbs USING (verb)
WHERE stale IS NOT false AND ($verbs IS NULL OR verb IN (SELECT unnest($verbs::VARCHAR[])))
ORDER BY verb;
