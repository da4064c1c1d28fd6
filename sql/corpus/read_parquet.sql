SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM read_parquet($path, hive_partitioning = false)
