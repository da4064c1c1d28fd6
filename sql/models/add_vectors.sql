INSERT INTO _store.vectors SELECT $model, code, scale, vector FROM new_vectors
