SELECT coalesce(max(inventory_id), 0) + 1 FROM _store.inventories
