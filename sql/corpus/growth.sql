-- name: record_revision
DELETE FROM _store.recent_revisions WHERE NOT $only_appended OR words < (1 - $most) * (SELECT words FROM _store.corpus);
INSERT INTO _store.recent_revisions SELECT revision, last_sentence, words FROM _store.corpus;

-- name: recent
SELECT revision, last_sentence FROM _store.recent_revisions;

-- name: grown
SELECT lemma, class
FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences WHERE sentence_id > $first)
JOIN (SELECT type_id, lemma_id FROM _store.types) USING (type_id)
JOIN (FROM _store.frequencies JOIN query_table($wanted) USING (lemma, class)) USING (lemma_id)
WHERE sentence_id > last
GROUP BY lemma, class, frequency
HAVING count(*) > $most * frequency;
