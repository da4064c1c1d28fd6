-- The statement that defines `documents`. A view cannot take bound values, so names are quoted.
WITH cells AS (
    SELECT DISTINCT unnest(map_keys(metadata)) AS field, unnest(map_values(metadata)) AS value
    FROM (SELECT metadata FROM _store.documents UNION ALL SELECT metadata FROM _store.descriptions)
),
fields AS (
    SELECT
        field,
        CASE
            WHEN bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,17})')) FILTER (present) THEN 'BIGINT'
            WHEN bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d\d?)?')) FILTER (present) THEN 'DOUBLE'
            WHEN bool_and(regexp_full_match(value, '\d{4}[-/]\d\d?[-/]\d\d?( 00:00:00)?') AND try_cast(value AS DATE) IS NOT NULL) FILTER (present) THEN 'DATE'
            WHEN bool_and(regexp_matches(value, '^\d{4}-\d\d-\d\d') AND try_cast(value AS TIMESTAMP) IS NOT NULL) FILTER (present) THEN 'TIMESTAMP'
            WHEN bool_and(lower(value) IN ('true', 'false')) FILTER (present) THEN 'BOOLEAN'
            ELSE 'VARCHAR'
        END AS type
    FROM (SELECT *, lower(value) NOT IN ('na', 'n/a', '#n/a', 'null', 'none', '-', '?', 'n.d.') AS present FROM cells)
    WHERE field <> '' AND NOT contains(field, chr(0))
    GROUP BY field
),
columns AS (
    SELECT string_agg(
        format(
            ', try_cast(metadata[''{}''] AS {}) AS "{}{}"',
            replace(field, '''', ''''''), type,
            CASE WHEN regexp_full_match(field, '(own_)*(document_id|name|file|folder)') THEN 'own_' ELSE '' END,
            replace(field, '"', '""')
        ), '' ORDER BY field
    ) AS listed
    FROM fields
)
SELECT concat(
    'CREATE OR REPLACE VIEW documents AS SELECT document_id, name, file, folder', listed,
    ' FROM _store.described_documents; COMMENT ON VIEW documents IS ''',
    (SELECT comment FROM duckdb_views() WHERE view_name = 'documents' AND database_name = current_database()), ''''
)
FROM columns
