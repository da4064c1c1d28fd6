-- name: inexact
SELECT word, pos FROM _store.taggings SEMI JOIN query_table($wanted) USING (word, pos)
WHERE basis IN (SELECT basis FROM _store.tagged_uses WHERE NOT encoded);

-- name: tag_summary
SELECT
    _store.verb_of(word, pos) AS verb, (SELECT count(*) FROM _store.profiles WHERE profiles.basis = taggings.basis) AS senses,
    coalesce(occurrences, 0) AS occurrences, coalesce(labelled, 0) AS labelled, mean_confidence, word, pos,
    coalesce(by_classifier, 0) AS by_classifier
FROM _store.taggings
SEMI JOIN _store.current_entries USING (basis)
SEMI JOIN query_table($wanted) USING (word, pos)
LEFT JOIN (
    SELECT basis, count(*) AS occurrences, count_if(labelled)::BIGINT AS labelled, avg(per_mille) / 1000 AS mean_confidence,
        count_if(NOT (encoded OR labelled))::BIGINT AS by_classifier
    FROM _store.tagged_uses GROUP BY basis
) USING (basis)
ORDER BY occurrences DESC, word, pos;
