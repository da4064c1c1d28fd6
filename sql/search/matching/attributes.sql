-- name: last_type
SELECT coalesce(max(type_id), 0) FROM query_table($types);

-- name: passing
SELECT type_id FROM query_table($types)
WHERE _store.passes(_store.attribute($attribute, form, lemma, pos, tag, relation), $value, $flags);

-- name: codes
SELECT type_id, hash(_store.folded(_store.attribute($attribute, form, lemma, pos, tag, relation), $flags)) AS code
FROM query_table($types);

-- name: spelt
-- One scan finds the few types that could pass any of these literal tests of forms and lemmas.
WITH tests AS MATERIALIZED (SELECT unnest(range(len($values))) AS test, unnest($attributes) AS name, unnest($values) AS value, unnest($flags) AS flags),
alike AS MATERIALIZED (
    SELECT type_id, form, lemma FROM query_table($types)
    WHERE lower(form) IN (SELECT lower(value) FROM tests) OR (lemma <> '' AND lower(lemma) IN (SELECT lower(value) FROM tests))
)
SELECT test, type_id FROM alike, tests
WHERE _store.folded(_store.attribute(name, form, lemma, '', '', ''), flags) = _store.folded(value, flags);
