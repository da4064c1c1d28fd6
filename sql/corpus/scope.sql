-- name: last_ids
SELECT last_document, last_sentence FROM _store.corpus;
