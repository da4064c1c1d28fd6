SELECT sentence_id, position, ordinal - 1, per_mille / 1000
FROM _store.tags SEMI JOIN targets USING (sentence_id, position)
WHERE inventory_id = $inventory
