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

-- name: of_lemmas
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated($sentences, '_store.types')),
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
    wanted AS MATERIALIZED (FROM query_table($sentences) SEMI JOIN query_table($places) USING (sentence_id)),
    annotated AS NOT MATERIALIZED (FROM _store.annotated('wanted', $types)),
    verbs AS NOT MATERIALIZED (FROM _store.verb_uses('annotated') SEMI JOIN query_table($places) USING (sentence_id, position)),
    others AS NOT MATERIALIZED (FROM _store.other_uses('annotated') SEMI JOIN query_table($places) USING (sentence_id, position)),
    frames AS NOT MATERIALIZED (FROM _store.frames('verbs', 'others'))
FROM _store.use_columns('frames', 0);
