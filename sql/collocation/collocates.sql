WITH own AS (
    SELECT collocate_id, sum(frequency)::BIGINT AS pair FROM scope_pairs WHERE verb_id = $verb GROUP BY collocate_id
),
kept AS (
    SELECT collocate_id, lemma, class, pair
    FROM own JOIN _store.lemmas ON lemma_id = collocate_id
    WHERE pair >= greatest($min_count, 1) AND class = $word_class
),
sizes AS (
    SELECT
        (SELECT sum(frequency)::BIGINT FROM scope_counts WHERE lemma_id = $verb) AS verb_frequency,
        (SELECT lemma FROM _store.lemmas WHERE lemma_id = $verb) AS verb,
        (SELECT sum(pair) FROM own) AS verb_pairs,
        (SELECT sum(frequency) FROM scope_pairs) AS all_pairs,
        words
    FROM scope_size
),
scored AS (
    SELECT
        verb,
        lemma AS collocate,
        class AS collocate_pos,
        pair AS frequency,
        verb_frequency,
        collocate_frequency,
        mi(pair, verb_frequency, collocate_frequency, words) AS mi,
        log_dice(pair, verb_frequency, collocate_frequency) AS log_dice,
        t_score(pair, verb_frequency, collocate_frequency, words) AS t_score,
        log_likelihood(pair, verb_pairs, collocate_pairs, all_pairs) AS log_likelihood,
        words
    FROM kept
    JOIN (
        SELECT collocate_id, sum(frequency)::BIGINT AS collocate_pairs
        FROM scope_pairs SEMI JOIN own USING (collocate_id) GROUP BY ALL
    ) USING (collocate_id)
    JOIN (
        SELECT lemma_id AS collocate_id, sum(frequency)::BIGINT AS collocate_frequency
        FROM scope_counts SEMI JOIN own ON lemma_id = own.collocate_id GROUP BY ALL
    ) USING (collocate_id)
    CROSS JOIN sizes
)
SELECT *, count(*) OVER () AS total
FROM scored
WHERE $min_mi IS NULL OR mi >= $min_mi
ORDER BY
    CASE $sort
        WHEN 'mi' THEN mi WHEN 'log_dice' THEN log_dice WHEN 't_score' THEN t_score
        WHEN 'log_likelihood' THEN log_likelihood ELSE frequency
    END DESC,
    collocate
LIMIT $limit
