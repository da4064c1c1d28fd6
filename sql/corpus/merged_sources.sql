SELECT source_id, path FROM query_table($sources) ORDER BY source_id
