-- name: field_variety
UNPIVOT (SELECT count(DISTINCT COLUMNS(*)) FROM documents) ON COLUMNS(*);
