-- name: recently_tagged
-- The last column holds the senses that are short of examples, which a new line could supply.
SELECT word, pos, lemma_id, revision, last_sentence, coalesce(list(sense_id) FILTER (len(examples) < $examples), [])
FROM _store.taggings
SEMI JOIN query_table($wanted) USING (word, pos)
SEMI JOIN _store.current_entries USING (basis)
JOIN _store.recent_revisions USING (revision)
JOIN _store.profiles USING (basis)
JOIN _store.lemmas ON lemma = word AND class = pos
GROUP BY ALL;

-- name: recount
UPDATE _store.profiles SET frequency = counted.frequency, share = counted.share
FROM (
    SELECT basis, sense_id, count(*) AS frequency, count(*) / sum(count(*)) OVER (PARTITION BY basis) AS share
    FROM _store.tagged_uses WHERE basis IN $bases::BIGINT[] GROUP BY basis, sense_id
) AS counted
WHERE profiles.basis = counted.basis AND profiles.sense_id = counted.sense_id;

UPDATE _store.taggings SET revision = (SELECT revision FROM _store.corpus) WHERE basis IN $bases::BIGINT[];
