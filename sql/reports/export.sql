-- name: count_chosen
SELECT count(*) FROM query_table($documents);

-- name: tags
SELECT sentence_id, position, sense, confidence FROM sense_tags SEMI JOIN query_table($wanted) USING (word, pos)
ORDER BY sentence_id;

-- name: dictionary_tags
SELECT sentence_id, position, sense, confidence FROM dictionary_tags WHERE dictionary = $name
ORDER BY sentence_id;
