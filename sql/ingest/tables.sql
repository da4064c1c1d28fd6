-- name: read_parquet
-- Times are written in UTC, and bytes are decoded; those that are not UTF-8 give a zero.
SET TimeZone = 'UTC';
SELECT coalesce(
    CASE WHEN typeof(COLUMNS(*)) = 'BLOB' THEN coalesce(try(decode(COLUMNS(*)::VARCHAR::BLOB)), CASE WHEN COLUMNS(*) IS NOT NULL THEN chr(0) END) END,
    COLUMNS(*)::VARCHAR, ''
) AS "\0"
FROM read_parquet($path, hive_partitioning = false);

-- name: read_json
SELECT map_keys(cells), list_transform(map_values(cells), lambda cell: coalesce(cell, ''))
FROM (
    SELECT json::MAP(VARCHAR, VARCHAR) AS cells
    FROM read_json_objects($path, format = $layout, maximum_object_size = 64000000)
);

-- name: read_csv
-- Nothing is left to the sniffer, which may skip rows that it finds odd.
SELECT coalesce(COLUMNS(*), '')
FROM read_csv(
    $path, auto_detect = false, header = false, columns = $columns, delim = $delimiter,
    quote = $quote, escape = $quote, new_line = '\n', null_padding = true, parallel = false,
    max_line_size = 64000000, buffer_size = 64000000
);
