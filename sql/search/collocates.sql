-- name: collocates
CREATE OR REPLACE TEMP TABLE own_pairs AS
SELECT collocate_id, sum(frequency)::BIGINT AS pair FROM scope_pairs WHERE verb_id = $verb GROUP BY collocate_id;

CREATE OR REPLACE TEMP TABLE scored_pairs AS
SELECT
    collocate_id,
    lemma AS collocate,
    pair AS frequency,
    verb_frequency,
    collocate_frequency,
    mi(pair, verb_frequency, collocate_frequency, words) AS mi,
    log_dice(pair, verb_frequency, collocate_frequency) AS log_dice,
    t_score(pair, verb_frequency, collocate_frequency, words) AS t_score,
    words
FROM own_pairs
JOIN _store.lemmas ON lemma_id = collocate_id
JOIN (
    SELECT lemma_id AS collocate_id, sum(frequency)::BIGINT AS collocate_frequency
    FROM scope_counts SEMI JOIN own_pairs ON lemma_id = own_pairs.collocate_id GROUP BY ALL
) USING (collocate_id)
CROSS JOIN scope_size
CROSS JOIN (SELECT sum(frequency)::BIGINT AS verb_frequency FROM scope_counts WHERE lemma_id = $verb)
WHERE pair >= greatest($min_count, 1) AND class = $word_class AND ($min_mi IS NULL OR mi >= $min_mi);

-- Log-likelihood needs each collocate's total over all verbs, so it waits until the rows are few.
WITH best AS MATERIALIZED (
    SELECT *, CASE $sort WHEN 'mi' THEN mi WHEN 'log_dice' THEN log_dice WHEN 't_score' THEN t_score ELSE frequency END AS score
    FROM scored_pairs
    ORDER BY score DESC, collocate
    LIMIT CASE WHEN $sort <> 'log_likelihood' THEN $limit END
)
SELECT
    $name AS verb, collocate, $word_class AS collocate_pos, frequency, verb_frequency, collocate_frequency, mi, log_dice, t_score,
    log_likelihood(frequency, verb_pairs, collocate_pairs, all_pairs) AS log_likelihood,
    words,
    total
FROM best
JOIN (
    SELECT collocate_id, sum(frequency)::BIGINT AS collocate_pairs FROM scope_pairs SEMI JOIN best USING (collocate_id) GROUP BY ALL
) USING (collocate_id)
CROSS JOIN (SELECT sum(pair) AS verb_pairs FROM own_pairs)
CROSS JOIN (SELECT sum(frequency) AS all_pairs FROM scope_pairs)
CROSS JOIN (SELECT count(*) AS total FROM scored_pairs)
ORDER BY CASE $sort WHEN 'log_likelihood' THEN log_likelihood ELSE score END DESC, collocate
LIMIT $limit;
