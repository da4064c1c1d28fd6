-- name: strong_pairs
-- Eq. 2 and 3: the pairs that pass both thresholds.
WITH frequent_pairs AS MATERIALIZED (
    SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS pair_frequency
    FROM query_table($pairs)
    WHERE ($verbs IS NULL OR verb_id IN (SELECT unnest($verbs::INTEGER[])))
        AND ($collocates IS NULL OR collocate_id IN (SELECT lemma_id FROM _store.lemmas WHERE lemma IN $collocates::VARCHAR[]))
        -- Most rows can be dropped before they are summed, unless a pair may have several.
        AND (frequency >= $min_count OR NOT $has_each_pair_once)
    GROUP BY verb_id, collocate_id
    HAVING pair_frequency >= $min_count
),
totals AS MATERIALIZED (
    SELECT lemma_id, sum(frequency)::BIGINT AS frequency
    FROM query_table($lemmas)
    WHERE lemma_id IN (SELECT verb_id FROM frequent_pairs UNION SELECT collocate_id FROM frequent_pairs)
    GROUP BY lemma_id
),
strong AS MATERIALIZED (
    SELECT
        verb_id, collocate_id, pair_frequency, verb.frequency AS verb_frequency, collocate.frequency AS collocate_frequency,
        $words::BIGINT AS words, mi(pair_frequency, verb.frequency, collocate.frequency, $words) AS mi
    FROM frequent_pairs
    JOIN totals AS verb ON verb.lemma_id = verb_id
    JOIN totals AS collocate ON collocate.lemma_id = collocate_id
    WHERE mi >= $min_mi AND mi > 0
)
SELECT verb_id, lemma AS collocate, strong.* EXCLUDE (verb_id, collocate_id)
FROM strong JOIN _store.lemmas ON lemma_id = collocate_id
WHERE class = $word_class
ORDER BY lemma, verb_id;
