SELECT column_name AS field, column_type AS type FROM (DESCRIBE documents)
