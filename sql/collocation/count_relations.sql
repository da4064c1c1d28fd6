INSERT INTO counted_relations
WITH some_sentences AS (FROM _store.sentences WHERE sentence_id BETWEEN $first AND $last)
SELECT head_id, feature, marker_id, dependent_id, count(*)
FROM _store.relation_rows('some_sentences')
GROUP BY ALL
