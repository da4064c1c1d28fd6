SELECT verb, action, strftime(made, '%Y-%m-%d %H:%M UTC') AS made, undone
FROM _store.inventories
WHERE verb = coalesce($verb, verb)
ORDER BY inventory_id
