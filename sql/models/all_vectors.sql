SELECT code, scale, vector FROM _store.vectors WHERE model = $model
