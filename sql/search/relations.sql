-- name: no_counts
FROM _store.relations LIMIT 0;

-- name: with_more_counts
WITH some_sentences AS (FROM _store.sentences WHERE sentence_id BETWEEN $first AND $last)
FROM query_table($counts)
UNION ALL
SELECT head_id, feature, marker_id, dependent_id, count(*) FROM _store.relation_rows('some_sentences') GROUP BY ALL;

-- name: summed
SELECT head_id, feature, marker_id, dependent_id, sum(frequency)::BIGINT AS frequency FROM query_table($counts) GROUP BY ALL;

-- name: store
DELETE FROM _store.relations;
INSERT INTO _store.relations FROM query_table($counts) ORDER BY head_id, feature, marker_id, dependent_id;

-- name: sentences
FROM _store.sentences SEMI JOIN query_table($uses) USING (sentence_id);

-- name: of_verbs_and_nouns
FROM _store.relation_rows($sentences) WHERE $lemma IN (head_id, dependent_id);

-- name: of_modifiers
FROM _store.modifier_rows($sentences) WHERE $lemma IN (head_id, dependent_id);

-- name: of_uses
-- Where the word is the dependent, its place is the one nearest to the head.
WITH found AS (FROM query_table($found) UNION ALL BY NAME FROM query_table($more) WHERE $has_more),
placed AS (
    SELECT sentence_id, position AS first, feature, marker_id, true AS from_head, dependent_id AS collocate_id
    FROM found WHERE head_id = $lemma
    UNION ALL
    SELECT sentence_id, arg_min(first, abs(first - position - 0.1)), feature, marker_id, false, head_id
    FROM found JOIN query_table($every) USING (sentence_id)
    WHERE dependent_id = $lemma
    GROUP BY sentence_id, position, feature, marker_id, head_id
)
SELECT row, feature, marker_id, from_head, collocate_id FROM placed JOIN query_table($uses) USING (sentence_id, first);

-- name: named
SELECT row, _store.relation_name(feature, marker.lemma, from_head) AS relation, collocate.lemma AS collocate
FROM query_table($relations)
JOIN _store.lemmas AS collocate ON collocate.lemma_id = collocate_id
LEFT JOIN _store.lemmas AS marker ON marker.lemma_id = marker_id;

-- name: names
SELECT relation FROM query_table($named) GROUP BY relation ORDER BY count(*) DESC, relation;

-- name: rows
SELECT row FROM query_table($named) WHERE relation = $relation AND collocate = coalesce($collocate, collocate) ORDER BY row;
