-- name: senses_by_document
SELECT COLUMNS(lambda name: name = $field), ordinals
FROM (
    SELECT document_id, list(list_position($senses, sense_id)) AS ordinals
    FROM _store.tagged_uses JOIN _store.sentences USING (sentence_id) SEMI JOIN query_table($documents) USING (document_id)
    WHERE basis = $basis
    GROUP BY document_id
) AS tagged
JOIN documents USING (document_id)
ORDER BY document_id;
