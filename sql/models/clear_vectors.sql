DELETE FROM _store.vectors WHERE model = $model
