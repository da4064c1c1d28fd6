INSERT INTO sketch_counts SELECT $is_first, feature, marker_id, from_head, collocate_id, count(*) FROM word_relations GROUP BY ALL
