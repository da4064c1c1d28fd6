-- name: tallied
SELECT key, count(*) AS frequency, min(place) AS place
FROM _store.items($attribute, $size, $documents, $matches)
GROUP BY key
HAVING count(*) >= $least;

-- name: by_document
SELECT key, document_id, count(*) AS frequency
FROM _store.items($attribute, $size, $documents, $matches) SEMI JOIN query_table($keys) USING (key)
GROUP BY key, document_id;

-- name: spelt
WITH spans AS MATERIALIZED (
    SELECT row, types[first : last] AS types FROM query_table($matches) JOIN _store.sentences USING (sentence_id)
)
SELECT row, list_select(spellings, types) AS spelling
FROM spans, (SELECT list(value ORDER BY type_id) AS spellings FROM _store.listed($attribute));

-- name: listed
SELECT spelling FROM query_table($spelt) ORDER BY row;

-- name: rows_having
SELECT row FROM query_table($spelt) WHERE array_to_string(spelling, ' ') = $value ORDER BY row;
