SELECT count(*) > 0 FROM _store.inventories WHERE verb = $verb AND NOT undone
