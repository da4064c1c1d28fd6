-- name: coding
SELECT type_id, lemma_id, coalesce($roles[list_position($classes, pos)], $other) AS role FROM _store.types;

-- name: met
FROM query_table($lemmas) WHERE frequency > 0;

-- name: pairs
SELECT verb_id, collocate_id, count(*) AS frequency FROM query_table($occurrences) GROUP BY ALL;

-- name: summed
SELECT * EXCLUDE (frequency), sum(frequency)::BIGINT AS frequency FROM query_table($tables) GROUP BY ALL;

-- name: span
SELECT coalesce(min(sentence_id), 0), coalesce(max(sentence_id), 0)
FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id);

-- name: types
SELECT types FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id)
WHERE sentence_id BETWEEN $first AND $last;
