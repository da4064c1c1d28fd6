-- name: lemma_ids
SELECT lemma, list(lemma_id) FROM _store.lemmas WHERE lemma IN $words GROUP BY lemma;

-- name: sentences_with_text
SELECT regexp_replace(array_to_string(written, ''), '[\s\pZ]', '', 'g') AS text, sentence_id, written
FROM (
    SELECT sentence_id, list_select(spellings, types) AS written
    FROM query_table($sentences) SEMI JOIN line_sentences USING (sentence_id), (
        SELECT list(_store.as_written(form, written) ORDER BY type_id) AS spellings FROM query_table($types)
    )
)
WHERE text IN (SELECT unnest($texts::VARCHAR[]));
