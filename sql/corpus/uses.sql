-- name: sentences_with
FROM _store.sentences
WHERE sentence_id IN (
    SELECT sentence_id
    FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id))
    WHERE type_id IN (SELECT type_id FROM _store.types SEMI JOIN query_table($lemmas) USING (lemma_id))
);

-- name: of_lemmas
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated($sentences, '_store.types')),
    uses AS NOT MATERIALIZED (
        FROM _store.verb_uses('annotated') JOIN query_table($lemmas) ON lemma_id = verb_id
        WHERE _store.draw(sentence_id, position, $seed) <= share
    )
FROM _store.use_columns('uses', $seed);

-- name: at_places
WITH
    wanted AS MATERIALIZED (FROM query_table($sentences) SEMI JOIN query_table($places) USING (sentence_id)),
    annotated AS NOT MATERIALIZED (FROM _store.annotated('wanted', $types)),
    uses AS NOT MATERIALIZED (FROM _store.verb_uses('annotated') SEMI JOIN query_table($places) USING (sentence_id, position))
FROM _store.use_columns('uses', 0);
