INSERT INTO _store.arrays VALUES ($model, $name, $content)
