-- Eq. 2 and 3: the pairs that pass both thresholds.
WITH counts AS (
    SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS pair_frequency
    FROM scope_pairs
    WHERE ($verbs IS NULL OR verb_id IN (SELECT unnest($verbs::INTEGER[])))
        AND ($collocates IS NULL OR collocate_id IN (
            SELECT lemma_id FROM _store.lemmas WHERE lemma IN (SELECT unnest($collocates::VARCHAR[]))
        ))
    GROUP BY verb_id, collocate_id
    HAVING pair_frequency >= $min_count
),
totals AS (
    SELECT lemma_id, sum(frequency)::BIGINT AS frequency
    FROM scope_counts
    WHERE lemma_id IN (SELECT unnest([verb_id, collocate_id]) FROM counts)
    GROUP BY lemma_id
)
SELECT
    verb_id,
    lemma AS collocate,
    pair_frequency,
    verb.frequency AS verb_frequency,
    collocate.frequency AS collocate_frequency,
    words,
    mi(pair_frequency, verb.frequency, collocate.frequency, words) AS mi
FROM counts
JOIN _store.lemmas ON lemmas.lemma_id = collocate_id
JOIN totals AS verb ON verb.lemma_id = verb_id
JOIN totals AS collocate ON collocate.lemma_id = collocate_id
CROSS JOIN scope_size
WHERE class = $word_class AND mi >= $min_mi AND mi > 0
ORDER BY lemma, verb_id
