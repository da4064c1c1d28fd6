CREATE OR REPLACE TEMP VIEW named_relations AS
SELECT sentence_id, position, _store.relation_name(feature, marker.lemma, from_head) AS relation, collocate.lemma AS collocate
FROM word_relations
JOIN _store.lemmas AS collocate ON collocate.lemma_id = collocate_id
LEFT JOIN _store.lemmas AS marker ON marker.lemma_id = marker_id;

CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position FROM named_relations WHERE relation = $relation AND collocate = coalesce($collocate, collocate);

SELECT relation FROM named_relations GROUP BY relation ORDER BY count(*) DESC, relation
