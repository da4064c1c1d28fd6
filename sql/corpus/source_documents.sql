SELECT source_id, any_value(path), list(documents.name)
FROM _store.sources JOIN _store.documents USING (source_id)
GROUP BY source_id
ORDER BY source_id
