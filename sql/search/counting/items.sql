-- name: tallied
SELECT key, count(*) AS frequency, min(place) AS place, '' AS value
FROM _store.items($attribute, $size, $documents, $matches)
GROUP BY key
HAVING count(*) >= $least;

-- name: by_document
SELECT key, document_id, count(*) AS frequency
FROM _store.items($attribute, $size, $documents, $matches) SEMI JOIN query_table($keys) USING (key)
GROUP BY key, document_id;

-- name: words_tallied
-- Single words are counted by type, which is several times as fast.
SELECT hash(value) AS key, sum(frequency)::BIGINT AS frequency, 0 AS place, value
FROM (
    SELECT type_id, count(*) AS frequency
    FROM (SELECT unnest(types) AS type_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id))
    GROUP BY type_id
)
JOIN _store.listed($attribute) USING (type_id)
WHERE coalesce(word_class = $word_class, is_word)
GROUP BY value
HAVING sum(frequency) >= $least;

-- name: words_by_document
WITH wanted AS MATERIALIZED (
    SELECT type_id, key FROM _store.listed($attribute) JOIN query_table($keys) ON key = hash(value)
    WHERE coalesce(word_class = $word_class, is_word)
)
SELECT key, document_id, count(*) AS frequency
FROM (SELECT document_id, unnest(types) AS type_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id))
JOIN wanted USING (type_id)
GROUP BY key, document_id;

-- name: of_keys
SELECT key, count(*) AS frequency
FROM _store.items($attribute, $size, $documents, $matches) SEMI JOIN query_table($keys) USING (key)
GROUP BY key;

-- name: all_counts
SELECT key, frequency FROM query_table($tallies);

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
