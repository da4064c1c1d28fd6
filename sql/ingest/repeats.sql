-- name: estimate
-- The first token is left out, since its type depends on the space before it.
SELECT count(*), count(key) - count(DISTINCT key)
FROM (SELECT CASE WHEN len(types) > $least THEN hash(types[2:]) END AS key FROM _store.sentences WHERE document_id > $after);

-- name: documents
-- A document's overlap is the share of its runs of five words that earlier documents have.
WITH runs AS MATERIALIZED (SELECT key, document_id FROM _store.items('lc', 5, '_store.documents', $nothing)),
shared AS (SELECT key, min(document_id) AS origin FROM runs GROUP BY key HAVING max(document_id) > min(document_id)),
borrowed AS (
    SELECT document_id, origin, count(*) AS size FROM runs JOIN shared USING (key) WHERE origin < document_id GROUP BY ALL
)
SELECT document_id, arg_max(origin, (size, -origin)) AS origin, sum(size) / any_value(total) AS overlap
FROM borrowed JOIN (SELECT document_id, count(*) AS total FROM runs GROUP BY document_id) USING (document_id)
GROUP BY document_id
HAVING overlap >= $overlap;

-- name: sentences
-- Each sentence to take out: with its `first` copy or, if its whole document goes, with none.
WITH texts AS MATERIALIZED (
    SELECT
        sentence_id, document_id, hash(list_select(codes, types)) AS key,
        len(list_where(types, list_select(is_word, types))) AS words
    FROM _store.sentences, (
        SELECT list(hash(form) ORDER BY type_id) AS codes, list(pos <> 'PUNCT' ORDER BY type_id) AS is_word FROM _store.types
    )
),
others AS (FROM texts ANTI JOIN query_table($documents) USING (document_id) WHERE words >= $least)
SELECT sentence_id, document_id, words, NULL::BIGINT AS first FROM texts SEMI JOIN query_table($documents) USING (document_id)
UNION ALL
SELECT sentence_id, document_id, words, first
FROM others JOIN (SELECT key, min(sentence_id) AS first FROM others GROUP BY key HAVING count(*) > 1) USING (key)
WHERE sentence_id > first;

-- name: report
WITH lengths AS (SELECT document_id, sum(words)::BIGINT AS words FROM query_table($repeats) WHERE first IS NULL GROUP BY ALL)
SELECT first, name, original, count(*) OVER (), repeats, words, overlap
FROM (
    SELECT first, count(*) AS repeats, sum(words)::BIGINT AS words, 1::DOUBLE AS overlap
    FROM query_table($repeats) WHERE first IS NOT NULL GROUP BY first
    UNION ALL BY NAME
    SELECT found.document_id, own.name, earlier.name AS original, 1 AS repeats, words, overlap
    FROM query_table($documents) AS found
    JOIN lengths USING (document_id)
    JOIN _store.documents AS own USING (document_id)
    JOIN _store.documents AS earlier ON earlier.document_id = origin
)
ORDER BY words DESC, first, document_id
LIMIT $limit;

-- name: totals
SELECT
    (SELECT count(*) FROM query_table($documents)), count(first), coalesce(sum(words), 0)::BIGINT,
    (SELECT count(*) FROM _store.set_aside)
FROM query_table($repeats);

-- name: taken
FROM _store.sentences SEMI JOIN query_table($repeats) USING (sentence_id);

-- name: set_aside
INSERT INTO _store.set_aside BY NAME FROM query_table($taken) ORDER BY sentence_id;
DELETE FROM _store.sentences WHERE sentence_id IN (SELECT sentence_id FROM query_table($taken));

-- name: aside
FROM _store.set_aside;

-- name: count
SELECT count(*) FROM query_table($sentences);

-- name: later
FROM _store.sentences WHERE sentence_id > (SELECT min(sentence_id) FROM _store.set_aside);

-- name: restore
-- Sentences are stored in order, so those that come later are written again.
DELETE FROM _store.sentences WHERE sentence_id > (SELECT min(sentence_id) FROM _store.set_aside);
INSERT INTO _store.sentences BY NAME FROM (FROM query_table($later) UNION ALL BY NAME FROM _store.set_aside) ORDER BY sentence_id;
DELETE FROM _store.set_aside;
