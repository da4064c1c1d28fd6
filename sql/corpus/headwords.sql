-- name: with_senses
SELECT pos FROM _store.entries WHERE word = $word AND removed IS NULL ORDER BY added DESC;
