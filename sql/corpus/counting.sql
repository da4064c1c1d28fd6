-- name: coding
SELECT type_id, lemma_id, coalesce($roles[list_position($classes, pos)], $other) AS role FROM _store.types;

-- name: lemmas
SELECT lemma_id::INTEGER AS lemma_id, is_word::BOOLEAN AS is_word, frequency FROM query_table($rows);

-- name: pairs
SELECT (pair >> 32)::INTEGER AS verb_id, (pair & 4294967295)::INTEGER AS collocate_id, frequency FROM query_table($rows);

-- name: summed
SELECT * EXCLUDE (frequency), sum(frequency)::BIGINT AS frequency FROM query_table($tables) GROUP BY ALL;

-- name: span
SELECT coalesce(min(sentence_id), 0), coalesce(max(sentence_id), 0)
FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id);

-- name: types
SELECT types FROM query_table($sentences) SEMI JOIN query_table($documents) USING (document_id)
WHERE sentence_id BETWEEN $first AND $last;
