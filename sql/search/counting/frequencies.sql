-- name: sizes
SELECT document_id, sum(len(list_where(types, list_select(is_word, types))))::BIGINT AS words
FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id),
    (SELECT list(pos <> 'PUNCT' ORDER BY type_id) AS is_word FROM _store.types)
GROUP BY document_id;

-- name: words
SELECT coalesce(sum(words), 0)::BIGINT FROM query_table($sizes);

-- name: commonest
SELECT key, place, value FROM query_table($tallies) ORDER BY frequency DESC, value, place LIMIT $limit;

-- name: count
SELECT count(*) FROM query_table($tallies);

-- name: spread
-- Gries's DP is half the sum of the differences, which is the sum of the positive ones.
WITH totals AS (SELECT key, sum(frequency)::BIGINT AS total FROM query_table($hits) GROUP BY key),
figures AS (
    SELECT row, total, count(*) AS documents, sum(greatest(frequency / total - words / base, 0)) AS dispersion
    FROM query_table($hits) JOIN totals USING (key) JOIN query_table($keys) USING (key) JOIN query_table($sizes) USING (document_id)
    WHERE frequency > 0
    GROUP BY row, total
)
SELECT coalesce(total, 0), coalesce(total, 0) * 1e6::DOUBLE / nullif(base, 0), coalesce(documents, 0), round(dispersion, 10)
FROM query_table($keys) LEFT JOIN figures USING (row)
ORDER BY row;

-- name: hits
SELECT key, document_id, count(*) AS frequency
FROM query_table($matches) JOIN _store.sentences USING (sentence_id)
GROUP BY key, document_id;

-- name: keyed_documents
SELECT document_id, words, value, dense_rank() OVER (ORDER BY value) - 1 AS key
FROM query_table($sizes) JOIN (SELECT document_id, COLUMNS(lambda name: name = $field) AS value FROM documents) USING (document_id);

-- name: values
SELECT value, sum(words)::BIGINT FROM query_table($keyed) GROUP BY key, value ORDER BY key;

-- name: words_as_hits
SELECT key, document_id, words AS frequency FROM query_table($keyed);

-- name: hits_by_document
SELECT key, document_id, count(*) AS frequency
FROM query_table($matches) JOIN _store.sentences USING (sentence_id) JOIN query_table($keyed) USING (document_id)
GROUP BY key, document_id;
