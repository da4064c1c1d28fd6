-- name: totals
SELECT
    (SELECT coalesce(sum(frequency), 0)::BIGINT FROM query_table($lemmas) WHERE lemma_id = $verb),
    (SELECT coalesce(sum(frequency), 0)::BIGINT FROM query_table($pairs));

-- name: pairs_of_verb
SELECT collocate_id, sum(frequency)::BIGINT AS frequency FROM query_table($pairs) WHERE verb_id = $verb GROUP BY collocate_id;

-- name: no_pairs
SELECT collocate_id, frequency FROM _store.pair_counts LIMIT 0;

-- name: with_pairs_in
SELECT collocate_id, sum(frequency)::BIGINT AS frequency
FROM (FROM query_table($pairs) UNION ALL SELECT lemma_id, 1 FROM (SELECT DISTINCT sentence_id, position, lemma_id FROM query_table($words)))
GROUP BY collocate_id;

-- name: as_collocates
SELECT lemma_id AS collocate_id, frequency FROM query_table($lemmas) SEMI JOIN query_table($pairs) ON lemma_id = collocate_id;

-- name: scored
WITH own AS MATERIALIZED (SELECT collocate_id, frequency AS pair FROM query_table($pairs)),
candidates AS MATERIALIZED (
    SELECT
        collocate_id,
        lemma AS collocate,
        class AS collocate_pos,
        pair AS frequency,
        collocate_frequency,
        mi(pair, $frequency, collocate_frequency, $words) AS mi,
        log_dice(pair, $frequency, collocate_frequency) AS log_dice,
        t_score(pair, $frequency, collocate_frequency, $words) AS t_score
    FROM own
    JOIN _store.lemmas ON lemma_id = collocate_id
    JOIN (
        SELECT lemma_id AS collocate_id, sum(frequency)::BIGINT AS collocate_frequency
        FROM query_table($lemmas) SEMI JOIN own ON lemma_id = own.collocate_id GROUP BY ALL
    ) USING (collocate_id)
    WHERE pair >= greatest($min_count, 1) AND ($classes IS NULL OR list_contains($classes::VARCHAR[], class))
        AND ($min_mi IS NULL OR mi >= $min_mi)
),
-- Log-likelihood needs each collocate's total in the sample, so it waits until the rows are few.
best AS MATERIALIZED (
    SELECT *, CASE $sort WHEN 'mi' THEN mi WHEN 'log_dice' THEN log_dice WHEN 't_score' THEN t_score ELSE frequency END AS score
    FROM candidates
    ORDER BY score DESC, collocate, collocate_pos
    LIMIT CASE WHEN $sort <> 'log_likelihood' THEN $limit END
)
SELECT
    collocate, collocate_pos, frequency, collocate_frequency, mi, log_dice, t_score,
    log_likelihood(frequency, own_pairs, in_sample, $sample_size::BIGINT) AS log_likelihood,
    total
FROM best
JOIN (
    SELECT collocate_id, sum(frequency)::BIGINT AS in_sample FROM query_table($sample) SEMI JOIN best USING (collocate_id) GROUP BY ALL
) USING (collocate_id)
CROSS JOIN (SELECT sum(pair)::BIGINT AS own_pairs FROM own)
CROSS JOIN (SELECT count(*) AS total FROM candidates)
-- G2 is as high for a word that is avoided, which belongs at the other end.
ORDER BY
    CASE $sort WHEN 'log_likelihood' THEN log_likelihood * sign(frequency / own_pairs - in_sample / $sample_size) ELSE score END DESC,
    collocate,
    collocate_pos
LIMIT $limit;
