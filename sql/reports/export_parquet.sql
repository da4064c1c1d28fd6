COPY (FROM exported_table ORDER BY sentence_id, position) TO $path (FORMAT parquet)
