SELECT schema_version FROM _store.corpus
