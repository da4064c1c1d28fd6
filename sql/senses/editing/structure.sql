-- name: undo
CREATE OR REPLACE TEMP TABLE undoing AS
SELECT inventory_id, verb, action
FROM _store.inventories
WHERE NOT undone AND verb = coalesce($verb, verb)
QUALIFY change_id = max(change_id) OVER ();

UPDATE _store.inventories SET undone = true WHERE inventory_id IN (SELECT inventory_id FROM undoing);

SELECT verb, action FROM undoing ORDER BY inventory_id;

-- name: history
SELECT verb, action, strftime(made, '%Y-%m-%d %H:%M UTC') AS made, undone
FROM _store.inventories
WHERE verb = coalesce($verb, verb)
ORDER BY inventory_id;
