-- name: counted
SELECT feature, marker_id, from_head, collocate_id, count(*) AS frequency FROM query_table($relations) GROUP BY ALL;

-- name: from_corpus_counts
SELECT feature, marker_id, true AS from_head, dependent_id AS collocate_id, frequency FROM _store.relations WHERE head_id = $lemma
UNION ALL
SELECT feature, marker_id, false, head_id, frequency FROM _store.relations WHERE dependent_id = $lemma;

-- name: is_kept
SELECT true FROM _store.sketches WHERE lemma_id = $lemma LIMIT 1;

-- name: forget
DELETE FROM _store.sketches;

-- name: keep
INSERT INTO _store.sketches BY NAME SELECT $lemma AS lemma_id, * FROM query_table($counts);

-- name: kept
SELECT * EXCLUDE (lemma_id) FROM _store.sketches WHERE lemma_id = $lemma;

-- name: sketch
-- logDice sets a pair against the word's total in that relation and the collocate's frequency.
WITH sketch_counts AS (
    SELECT true AS is_first, * FROM query_table($counts) UNION ALL SELECT false, * FROM query_table($other) WHERE $contrast
),
words AS MATERIALIZED (
    SELECT lemma_id, lemma, class FROM _store.lemmas WHERE lemma_id IN (SELECT unnest([collocate_id, marker_id]) FROM sketch_counts)
),
totals AS (
    SELECT lemma_id AS collocate_id, sum(frequency) AS total
    FROM _store.lemma_counts SEMI JOIN words USING (lemma_id) GROUP BY lemma_id
),
counted AS (
    SELECT
        _store.relation_name(feature, marker.lemma, from_head) AS relation,
        collocate.lemma AS collocate,
        coalesce(sum(frequency) FILTER (is_first), 0)::BIGINT AS first,
        coalesce(sum(frequency) FILTER (NOT is_first), 0)::BIGINT AS second,
        max(total) AS total,
        bool_or(feature = 'particle' OR collocate.class IN ('NOUN', 'VERB', 'ADJ', 'ADV')) AS is_content
    FROM sketch_counts
    JOIN words AS collocate ON collocate.lemma_id = collocate_id
    JOIN totals USING (collocate_id)
    LEFT JOIN words AS marker ON marker.lemma_id = marker_id
    GROUP BY relation, collocate.lemma
),
relations AS (
    SELECT
        relation, sum(first) AS all_first, sum(second) AS all_second, prefix(relation, 'prep:') AS has_preposition,
        row_number() OVER (PARTITION BY has_preposition ORDER BY all_first + all_second DESC, relation) AS relation_rank
    FROM counted GROUP BY relation
),
scored AS (
    SELECT
        *,
        CASE WHEN first > 0 THEN log_dice(first, all_first, total) END AS score,
        CASE WHEN second > 0 THEN log_dice(second, all_second, total) END AS other_score,
        -- Half a count stands in for none, so that a difference is always finite.
        log_dice(greatest(first, 0.5), all_first, total) - log_dice(greatest(second, 0.5), all_second, total) AS difference
    FROM counted JOIN relations USING (relation)
    WHERE is_content AND greatest(first, second) >= $min_count
        AND (NOT has_preposition OR relation_rank <= coalesce($prepositions, relation_rank))
)
SELECT
    relation, collocate, first AS frequency, second AS other_frequency, score AS log_dice,
    other_score AS other_log_dice, difference
FROM scored
QUALIFY $limit IS NULL OR row_number() OVER (
    PARTITION BY relation, $contrast AND difference < 0 ORDER BY greatest(score, other_score) DESC, collocate
) <= CASE WHEN $contrast THEN ceil($limit / 2) ELSE $limit END
ORDER BY has_preposition, relation_rank, CASE WHEN $contrast THEN difference ELSE score END DESC, collocate;
