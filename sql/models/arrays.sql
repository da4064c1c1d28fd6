SELECT content FROM _store.arrays WHERE model = $model AND ($names IS NULL OR name IN (SELECT unnest($names::VARCHAR[])))
