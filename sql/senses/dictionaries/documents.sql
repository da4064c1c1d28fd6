-- name: waiting
SELECT sentence_id
FROM _store.sentences
SEMI JOIN query_table($documents) USING (document_id)
ANTI JOIN (FROM _store.dictionary_progress WHERE dictionary_id = $id AND encoder = $encoder) USING (sentence_id)
ORDER BY sentence_id;

-- name: tokens
SELECT sentence_id, _store.as_written(form, written), form, _store.lemma_of(form, lemma), pos, tag
FROM (
    SELECT sentence_id, unnest(types) AS type_id, generate_subscripts(types, 1) AS position
    FROM _store.sentences SEMI JOIN query_table($batch) USING (sentence_id)
)
JOIN _store.types USING (type_id)
ORDER BY sentence_id, position;

-- name: store
DELETE FROM _store.dictionary_tags WHERE dictionary_id = $id AND sentence_id IN (FROM query_table($batch));
DELETE FROM _store.dictionary_progress WHERE dictionary_id = $id AND sentence_id IN (FROM query_table($batch));
INSERT INTO _store.dictionary_tags BY NAME SELECT $id AS dictionary_id, * FROM query_table($tags);
INSERT INTO _store.dictionary_progress SELECT $id, $encoder, sentence_id FROM query_table($batch);

-- name: summary
SELECT
    $name AS dictionary, count(DISTINCT sentence_id) AS sentences, count(*) AS occurrences,
    count(DISTINCT (word, pos, sense)) AS senses, avg(confidence) AS mean_confidence
FROM dictionary_tags JOIN _store.sentences USING (sentence_id) SEMI JOIN query_table($documents) USING (document_id)
WHERE dictionary = $name;
