-- name: with_senses
SELECT pos FROM _store.entries WHERE word = $word AND removed IS NULL ORDER BY added DESC;

-- name: all_with_senses
SELECT word, pos FROM _store.entries WHERE removed IS NULL ORDER BY word, pos;
