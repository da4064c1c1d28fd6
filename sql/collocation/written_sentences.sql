WITH wanted AS MATERIALIZED (
    SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM _store.sentences SEMI JOIN line_sentences USING (sentence_id)
),
spelt AS MATERIALIZED (
    SELECT type_id, _store.as_written(form, written) AS written FROM _store.types SEMI JOIN wanted USING (type_id)
),
named AS MATERIALIZED (
    SELECT document_id, name FROM _store.documents SEMI JOIN wanted USING (document_id)
)
SELECT sentence_id, any_value(name), list(written ORDER BY position)
FROM wanted JOIN spelt USING (type_id) JOIN named USING (document_id)
GROUP BY sentence_id
