-- name: names
SELECT dictionary_id, name FROM _store.dictionaries ORDER BY dictionary_id;

-- name: next_id
SELECT coalesce(max(dictionary_id), 0) + 1 FROM _store.dictionaries;

-- name: add
INSERT INTO _store.dictionaries VALUES ($id, $name);
INSERT INTO _store.meanings
SELECT
    $id, word, pos, place, id, nullif(COLUMNS(['definition', 'name', 'parent', 'grammar', 'register']), ''),
    list_filter(string_split(COLUMNS(['examples', 'synonyms']), $separator), lambda text: text <> ''), rank
FROM query_table($rows)
ORDER BY word, place;

-- name: remove
DELETE FROM _store.dictionaries WHERE dictionary_id = $id;
DELETE FROM _store.meanings WHERE dictionary_id = $id;
DELETE FROM _store.dictionary_tags WHERE dictionary_id = $id;
DELETE FROM _store.dictionary_progress WHERE dictionary_id = $id;

-- name: listing
SELECT dictionaries.name AS dictionary, count(DISTINCT (word, pos)) AS entries, count(*) AS senses, sum(len(examples))::BIGINT AS examples
FROM _store.dictionaries JOIN _store.meanings USING (dictionary_id)
WHERE dictionary_id = coalesce($id, dictionary_id)
GROUP BY dictionary_id, dictionaries.name
ORDER BY dictionary_id;

-- name: meanings
SELECT word, pos, id, definition, name, parent, grammar, register, examples, synonyms, rank, place
FROM _store.meanings SEMI JOIN query_table($words) USING (word)
WHERE dictionary_id = $id
ORDER BY place;
