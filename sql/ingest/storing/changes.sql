-- name: described
-- It differs whenever the metadata does, since a document is never changed and ids only rise.
SELECT count(*), max(document_id), (SELECT sum(hash(metadata)) FROM _store.descriptions)
FROM _store.documents WHERE cardinality(metadata) > 0;

-- name: documents_after
SELECT document_id FROM _store.documents WHERE document_id > $after;

-- name: documents_up_to
SELECT document_id FROM _store.documents WHERE document_id <= $last;

-- name: set_settings
UPDATE _store.corpus SET language = $language, tagger = $tagger, window_size = $size, window_side = $side;

-- name: clear_counts
DELETE FROM _store.pair_counts;
DELETE FROM _store.lemma_counts;
UPDATE _store.corpus SET words = 0, compacted_pairs = 0;

-- name: delete_documents
DELETE FROM _store.sentence_names
WHERE sentence_id IN (
    SELECT sentence_id FROM (FROM _store.sentences UNION ALL FROM _store.set_aside) SEMI JOIN query_table($documents) USING (document_id)
);
DELETE FROM _store.use_vectors WHERE sentence_id IN (
    SELECT sentence_id FROM (FROM _store.sentences UNION ALL FROM _store.set_aside) SEMI JOIN query_table($documents) USING (document_id)
);
DELETE FROM _store.rare_types WHERE sentence_id IN (
    SELECT sentence_id FROM (FROM _store.sentences UNION ALL FROM _store.set_aside) SEMI JOIN query_table($documents) USING (document_id)
);
DELETE FROM _store.sentences WHERE document_id IN (SELECT document_id FROM query_table($documents));
DELETE FROM _store.set_aside WHERE document_id IN (SELECT document_id FROM query_table($documents));
DELETE FROM _store.documents WHERE document_id IN (SELECT document_id FROM query_table($documents));

-- name: totals
SELECT
    (SELECT count(*) FROM query_table($documents)) AS documents,
    (SELECT count(*) FROM _store.sentences SEMI JOIN query_table($documents) USING (document_id)) AS sentences,
    $words::BIGINT AS words,
    (SELECT coalesce(sum(frequency), 0) FROM query_table($pairs)) AS pairs;

-- name: record_counts
-- Add counts to the ledgers, or take them out, and say whether the ledgers have doubled.
INSERT INTO _store.lemma_counts SELECT lemma_id, $sign * frequency FROM query_table($lemmas) ORDER BY lemma_id;
INSERT INTO _store.pair_counts
SELECT verb_id, collocate_id, $sign * frequency FROM query_table($pairs) ORDER BY verb_id, collocate_id;

UPDATE _store.corpus SET
    revision = revision + 1,
    words = words + $sign * $words::BIGINT,
    compacted_pairs = CASE compacted_pairs WHEN 0 THEN (SELECT count(*) FROM query_table($pairs)) ELSE compacted_pairs END;

SELECT (SELECT count(*) FROM _store.pair_counts) > 2 * compacted_pairs FROM _store.corpus;

-- name: net_pairs
SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS total FROM _store.pair_counts GROUP BY ALL HAVING total > 0;

-- name: net_lemmas
SELECT lemma_id, frequency FROM _store.frequencies;

-- name: compact
DELETE FROM _store.pair_counts;
INSERT INTO _store.pair_counts FROM query_table($pairs) ORDER BY verb_id, collocate_id;
DELETE FROM _store.lemma_counts;
INSERT INTO _store.lemma_counts FROM query_table($lemmas) ORDER BY lemma_id;
UPDATE _store.corpus SET compacted_pairs = (SELECT count(*) FROM query_table($pairs));
