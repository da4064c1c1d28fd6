-- name: fields
SELECT column_name AS field, column_type AS type FROM (DESCRIBE documents);

-- name: senses_by_document
SELECT COLUMNS(lambda name: name = $field), ordinals
FROM (
    SELECT document_id, list(ordinal) AS ordinals
    FROM _store.tags JOIN _store.sentences USING (sentence_id) SEMI JOIN chosen_documents USING (document_id)
    WHERE inventory_id = $inventory
    GROUP BY document_id
) AS tagged
JOIN documents USING (document_id)
ORDER BY document_id;
