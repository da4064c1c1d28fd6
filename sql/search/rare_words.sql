-- name: shares
SELECT choice, sum(frequency) / (SELECT greatest(words, 1) FROM _store.corpus)
FROM (SELECT DISTINCT choice, lemma_id FROM _store.types JOIN query_table($types) USING (type_id))
JOIN _store.lemma_counts USING (lemma_id)
GROUP BY choice;

-- name: extent
SELECT last_indexed, last_sentence FROM _store.corpus;

-- name: index
-- Repeats that are set aside may come back. Each slice is in order, so a look-up reads little of it.
INSERT INTO _store.rare_types
WITH tokens AS NOT MATERIALIZED (
    SELECT sentence_id, unnest(types) AS type_id
    FROM (FROM _store.sentences UNION ALL FROM _store.set_aside)
    WHERE sentence_id BETWEEN $first AND $last
),
common AS MATERIALIZED (SELECT type_id FROM tokens GROUP BY type_id HAVING count(*) > $most)
FROM (SELECT type_id, sentence_id FROM tokens ANTI JOIN common USING (type_id) UNION ALL SELECT type_id, NULL FROM common)
ORDER BY type_id, sentence_id;

UPDATE _store.corpus SET last_indexed = $last;

-- name: listed
SELECT sentence_id FROM _store.rare_types SEMI JOIN query_table($types) USING (type_id);

-- name: is_listed
SELECT count(*) = count(sentence_id) FROM query_table($listed);

-- name: scanned
SELECT sentence_id, any_value(document_id) AS document_id, any_value(types) AS types
FROM (SELECT sentence_id, document_id, types, unnest(types) AS type_id FROM _store.sentences WHERE sentence_id > $after)
SEMI JOIN query_table($types) USING (type_id)
GROUP BY sentence_id
ORDER BY sentence_id;

-- name: fetched
SELECT sentence_id, document_id, types FROM _store.sentences SEMI JOIN query_table($listed) USING (sentence_id)
UNION ALL FROM query_table($later)
ORDER BY sentence_id;
