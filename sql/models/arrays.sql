SELECT content FROM _store.arrays WHERE model = $model
