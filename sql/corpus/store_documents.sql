INSERT INTO _store.documents
SELECT document_id, source_id, name, coalesce(metadata, MAP {})
FROM new_documents LEFT JOIN (
    SELECT document_id, map(list(field::VARCHAR), list(value::VARCHAR)) AS metadata FROM new_fields GROUP BY document_id
) USING (document_id)
ORDER BY document_id
