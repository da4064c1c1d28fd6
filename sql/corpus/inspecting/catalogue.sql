-- name: page
SELECT document_id FROM query_table($documents) ORDER BY document_id LIMIT $limit OFFSET $offset;

-- name: count
SELECT count(*) FROM query_table($documents);

-- name: described
SELECT documents.*, coalesce(sizes.size, 0) AS "(sentences)"
FROM documents
SEMI JOIN query_table($page) USING (document_id)
LEFT JOIN (
    SELECT document_id, count(*) AS size FROM _store.sentences SEMI JOIN query_table($page) USING (document_id) GROUP BY document_id
) AS sizes USING (document_id)
ORDER BY document_id;

-- name: field_values
WITH cells AS (
    FROM (SELECT COLUMNS(* EXCLUDE (document_id))::VARCHAR FROM documents) UNPIVOT ("(value)" FOR "(field)" IN (COLUMNS(*)))
),
commonest AS (
    SELECT "(field)" AS field, "(value)" AS value FROM cells GROUP BY 1, 2
    QUALIFY row_number() OVER (PARTITION BY field ORDER BY count(*) DESC, value) <= $most
)
SELECT
    field, column_type AS type, list(value ORDER BY try_cast(value AS DOUBLE), value) AS "values",
    CASE WHEN regexp_full_match(field, '[a-z_]+') AND field NOT IN (
        SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'
    ) THEN field ELSE '"' || replace(field, '"', '""') || '"' END AS sql
FROM commonest JOIN (DESCRIBE documents) ON column_name = field
GROUP BY field, column_type
ORDER BY field;

-- name: commonest_headwords
SELECT lemma AS word, class AS pos, frequency
FROM _store.frequencies
WHERE class IN ('VERB', 'NOUN', 'ADJ')
QUALIFY row_number() OVER (PARTITION BY class ORDER BY frequency DESC, lemma) <= $each
ORDER BY class DESC, frequency DESC, lemma;
