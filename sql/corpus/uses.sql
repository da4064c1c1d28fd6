-- name: sentences_with
FROM _store.sentences
WHERE sentence_id > $after AND sentence_id IN (
    SELECT sentence_id
    FROM (
        SELECT sentence_id, unnest(types) AS type_id
        FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id) WHERE sentence_id > $after
    )
    WHERE type_id IN (SELECT type_id FROM _store.types SEMI JOIN query_table($lemmas) USING (lemma_id))
);

-- name: sentences_at
FROM query_table($sentences) SEMI JOIN query_table($places) USING (sentence_id);

-- name: size
SELECT count(*) FROM query_table($sentences);

-- name: own_types
SELECT type_id AS old_id, * REPLACE (row_number() OVER (ORDER BY type_id)::INTEGER AS type_id)
FROM _store.types WHERE type_id IN (SELECT unnest(types) FROM query_table($sentences));

-- name: renumbered
SELECT sentence_id, document_id, own.types, heads
FROM query_table($sentences) JOIN (
    SELECT sentence_id, list(type_id ORDER BY position) AS types
    FROM (SELECT sentence_id, unnest(types) AS old_id, generate_subscripts(types, 1) AS position FROM query_table($sentences))
    JOIN query_table($types) USING (old_id)
    GROUP BY sentence_id
) AS own USING (sentence_id);

-- name: of_lemmas
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated($sentences, $types)),
    verbs AS NOT MATERIALIZED (
        FROM _store.verb_uses('annotated') JOIN query_table($lemmas) ON lemma_id = verb_id
        WHERE $has_verbs AND _store.draw(sentence_id, position, $seed) <= share
    ),
    others AS NOT MATERIALIZED (
        FROM _store.other_uses('annotated') JOIN query_table($lemmas) USING (lemma_id)
        WHERE $has_others AND _store.draw(sentence_id, position, $seed) <= share
    ),
    frames AS NOT MATERIALIZED (FROM _store.frames('verbs', 'others'))
FROM _store.use_columns('frames', $seed);

-- name: classes
SELECT DISTINCT class FROM _store.lemmas SEMI JOIN query_table($lemmas) USING (lemma_id);

-- name: at_places
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated($sentences, $types)),
    verbs AS NOT MATERIALIZED (FROM _store.verb_uses('annotated') SEMI JOIN query_table($places) USING (sentence_id, position)),
    others AS NOT MATERIALIZED (FROM _store.other_uses('annotated') SEMI JOIN query_table($places) USING (sentence_id, position)),
    frames AS NOT MATERIALIZED (FROM _store.frames('verbs', 'others'))
FROM _store.use_columns('frames', 0);
