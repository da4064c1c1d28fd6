-- name: untagged
SELECT word, pos
FROM _store.current_entries SEMI JOIN query_table($wanted) USING (word, pos) LEFT JOIN _store.tagged_words USING (word, pos)
WHERE stale IS NOT false
ORDER BY word, pos;
