SELECT model AS name, CASE WHEN models.revision = corpus.revision THEN 'current' ELSE 'stale; rebuilt when next needed' END AS state
FROM _store.models, _store.corpus
UNION ALL
SELECT
    concat('senses of ', CASE WHEN count(*) > 8 THEN concat(count(*), ' verbs') ELSE string_agg(verb, ', ' ORDER BY verb) END),
    CASE WHEN stale IS false THEN 'tagged' ELSE 'to be tagged when next needed' END AS state
FROM _store.current_inventories LEFT JOIN _store.tagged_verbs USING (verb)
GROUP BY state
ORDER BY name
