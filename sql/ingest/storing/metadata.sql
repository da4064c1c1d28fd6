-- name: merged_descriptions
SELECT source_id, name, map_concat(coalesce(old.metadata, MAP {}), new.metadata::JSON::MAP(VARCHAR, VARCHAR)) AS metadata
FROM query_table($new) AS new LEFT JOIN _store.descriptions AS old USING (source_id, name);

-- name: store_descriptions
DELETE FROM _store.descriptions WHERE (source_id, name) IN (SELECT (source_id, name) FROM query_table($merged));
INSERT INTO _store.descriptions FROM query_table($merged);

-- name: file_descriptions
SELECT source_id, metadata FROM _store.descriptions WHERE name = '';

-- name: source_documents
SELECT source_id, any_value(path), list(documents.name)
FROM _store.sources JOIN _store.documents USING (source_id)
GROUP BY source_id
ORDER BY source_id;

-- name: documents_view
-- The statement that defines `documents`, and the fields whose dates could be read in two ways.
-- A view cannot take bound values, so names are quoted.
WITH cells AS (
    SELECT DISTINCT unnest(map_keys(metadata)) AS field, unnest(map_values(metadata)) AS value
    FROM (SELECT metadata FROM _store.documents UNION ALL SELECT metadata FROM _store.descriptions)
),
present AS (
    FROM cells WHERE NOT regexp_full_match(value, '(?i)n/?a|nan|null|none|n\.d\.|[-?]|#[a-z/0]+[!?]?')
),
fields AS (
    SELECT
        field,
        CASE
            WHEN bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,17})(\.0+)?')) THEN 'BIGINT'
            WHEN bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d\d?)?')) THEN 'DOUBLE'
            WHEN bool_and(regexp_full_match(value, '\d{4}[-/]\d\d?[-/]\d\d?( 00:00:00)?') AND try_cast(value AS DATE) IS NOT NULL) THEN 'DATE'
            WHEN bool_and(regexp_matches(value, '^\d{4}-\d\d-\d\d') AND try_cast(value AS TIMESTAMP) IS NOT NULL) THEN 'TIMESTAMP'
            WHEN bool_and(lower(value) IN ('true', 'false')) THEN 'BOOLEAN'
        END AS type,
        -- A comma before exactly three digits could mark thousands, so that stays text.
        bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,14})(,(\d\d?|\d{4,}))?')) AS has_decimal_commas,
        CASE WHEN bool_and(regexp_full_match(value, '[\w ./,-]{3,14}[ ./-]\d{4}')) THEN list_filter([
            CASE WHEN bool_and(try_strptime(value, '%d/%m/%Y') IS NOT NULL) THEN '%d/%m/%Y' END,
            CASE WHEN bool_and(try_strptime(value, '%m/%d/%Y') IS NOT NULL) THEN '%m/%d/%Y' END,
            CASE WHEN bool_and(try_strptime(value, '%d.%m.%Y') IS NOT NULL) THEN '%d.%m.%Y' END,
            CASE WHEN bool_and(try_strptime(value, ['%d %b %Y', '%d %B %Y', '%d-%b-%Y']) IS NOT NULL) THEN '%d %b %Y|%d %B %Y|%d-%b-%Y' END,
            CASE WHEN bool_and(try_strptime(value, ['%b %d, %Y', '%B %d, %Y']) IS NOT NULL) THEN '%b %d, %Y|%B %d, %Y' END
        ], lambda spelling: spelling IS NOT NULL) END AS date_spellings
    FROM present
    -- One look at each value rules out most fields of text.
    WHERE field NOT IN (SELECT field FROM present WHERE NOT regexp_matches(value, '(?i)^( *[-\d]| *[a-z]+ *\d+,|(true|false)$)'))
    GROUP BY field
),
columns AS (
    SELECT
        field,
        len(date_spellings) > 1 AS is_ambiguous,
        'metadata[''' || replace(field, '''', '''''') || ''']' AS cell,
        CASE
            -- A time with a zone is shown in UTC; one without is left as it is.
            WHEN type = 'TIMESTAMP' THEN format(
                'CASE WHEN regexp_matches({0}, '':.*[-+Z]'') THEN make_timestamp(epoch_us(try_cast({0} AS TIMESTAMPTZ))) ELSE try_cast({0} AS TIMESTAMP) END', cell
            )
            WHEN type IS NOT NULL THEN format('try_cast({} AS {})', cell, type)
            WHEN has_decimal_commas THEN format('try_cast(replace({}, '','', ''.'') AS DOUBLE)', cell)
            WHEN len(date_spellings) = 1 THEN format('try_strptime({}, [''{}''])::DATE', cell, replace(date_spellings[1], '|', ''', '''))
            ELSE cell
        END AS expression,
        CASE WHEN regexp_full_match(field, '(own_)*(document_id|name|file|folder)') THEN 'own_' ELSE '' END || field AS heading
    FROM (SELECT DISTINCT field FROM cells) LEFT JOIN fields USING (field)
    WHERE field <> '' AND NOT contains(field, chr(0))
)
SELECT
    concat(
        'CREATE OR REPLACE VIEW documents AS SELECT document_id, name, file, folder',
        string_agg(format(', {} AS "{}"', expression, replace(heading, '"', '""')), '' ORDER BY field),
        ' FROM _store.described_documents; COMMENT ON VIEW documents IS ''',
        (SELECT comment FROM duckdb_views() WHERE view_name = 'documents' AND database_name = current_database()), ''''
    ),
    list(field ORDER BY field) FILTER (is_ambiguous)
FROM columns;
