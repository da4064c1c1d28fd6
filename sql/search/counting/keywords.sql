-- name: other_documents
SELECT document_id FROM _store.documents ANTI JOIN query_table($documents) USING (document_id);

-- name: keys
SELECT key FROM query_table($tallies);

-- name: scored
WITH rates AS (
    SELECT
        key, place, value, frequency, frequency * 1e6::DOUBLE / $words AS rate,
        coalesce(other, 0) AS reference, reference * 1e6::DOUBLE / $other_words AS reference_rate
    FROM query_table($tallies) LEFT JOIN (SELECT key, frequency AS other FROM query_table($others)) USING (key)
)
SELECT
    key, place, value, count(*) OVER () AS total, frequency, rate, reference, reference_rate,
    -- Half a count stands in for none, so that the ratio is finite.
    log2(frequency / $words / (greatest(reference, 0.5) / $other_words)) AS log_ratio,
    (rate + 1) / (reference_rate + 1) AS simple_maths,
    -- Matches of punctuation could outnumber the words.
    log_likelihood(
        frequency, greatest($words, frequency), frequency + reference, greatest($words, frequency) + greatest($other_words, reference)
    ) AS g2
FROM rates
WHERE rate > reference_rate
ORDER BY CASE $sort WHEN 'log_ratio' THEN log_ratio WHEN 'simple_maths' THEN simple_maths WHEN 'frequency' THEN frequency ELSE g2 END DESC, value, place
LIMIT $limit;

-- name: documents
SELECT key, count(*) FROM query_table($hits) GROUP BY key;
