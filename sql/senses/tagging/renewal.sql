-- name: successors
WITH own_groups AS MATERIALIZED (
    SELECT word, pos, group_id, sense_id FROM _store.sense_groups SEMI JOIN query_table($wanted) USING (word, pos) WHERE removed IS NULL
),
lost AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY sense_id ORDER BY group_id, ordinal) AS number
    FROM _store.exemplars JOIN own_groups USING (group_id)
    WHERE sentence_id IS NOT NULL AND sentence_id NOT IN (SELECT sentence_id FROM _store.sentences)
),
sure AS (
    SELECT sense_id, sentence_id, position, row_number() OVER (
        PARTITION BY sense_id ORDER BY _store.draw(sentence_id, position, 0)
    ) AS number
    FROM _store.tagged_uses
    SEMI JOIN lost USING (sense_id)
    SEMI JOIN _store.sentences USING (sentence_id)
    WHERE per_mille >= 800 AND NOT labelled
)
SELECT word, pos, group_id, lost.sentence_id, lost.position, sure.sentence_id, sure.position
FROM lost JOIN sure USING (sense_id, number);
