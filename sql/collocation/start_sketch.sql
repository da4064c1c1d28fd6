CREATE OR REPLACE TEMP TABLE sketch_counts (
    is_first BOOLEAN, feature VARCHAR, marker_id INTEGER, from_head BOOLEAN, collocate_id INTEGER, frequency BIGINT
)
