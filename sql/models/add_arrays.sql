INSERT INTO _store.arrays VALUES ($model, $content)
