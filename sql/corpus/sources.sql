SELECT source_id, path, name, folder, digest, options FROM _store.sources
