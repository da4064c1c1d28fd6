UPDATE _store.corpus SET schema_version = $version
