SELECT map_keys(cells), list_transform(map_values(cells), lambda cell: coalesce(cell, ''))
FROM (
    SELECT json::MAP(VARCHAR, VARCHAR) AS cells
    FROM read_json_objects($path, format = $layout, maximum_object_size = 64000000)
)
