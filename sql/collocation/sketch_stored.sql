INSERT INTO sketch_counts
SELECT $is_first, feature, marker_id, true, dependent_id, frequency FROM _store.relations WHERE head_id = $lemma
UNION ALL
SELECT $is_first, feature, marker_id, false, head_id, frequency FROM _store.relations WHERE dependent_id = $lemma
