-- name: no_counts
SELECT head_id, feature, marker_id, dependent_id, frequency FROM _store.relations WHERE false;

-- name: with_modifiers
WITH some_sentences AS (FROM _store.sentences WHERE sentence_id BETWEEN $first AND $last)
FROM query_table($counts)
UNION ALL
SELECT head_id, feature, marker_id, dependent_id, count(*) FROM _store.modifier_rows('some_sentences') GROUP BY ALL;

-- name: cells
-- A slot is a relation to one other word, or to any word at all.
WITH words AS (
    SELECT lemma_id FROM _store.frequencies
    WHERE class = $word_class AND regexp_matches(lemma, '^\pL.|^\p{Lo}')
        AND frequency >= (SELECT least(1 + words // 200000, 20) FROM _store.corpus)
    ORDER BY frequency DESC, lemma
    LIMIT $words
),
every AS (FROM _store.relations UNION ALL FROM query_table($more)),
ends AS (
    SELECT head_id AS lemma_id, feature, marker_id, true AS is_head, dependent_id AS other, frequency
    FROM every SEMI JOIN words ON lemma_id = head_id
    UNION ALL
    SELECT dependent_id, feature, marker_id, feature = 'conjunct', head_id, frequency
    FROM every SEMI JOIN words ON lemma_id = dependent_id
),
cells AS (
    SELECT lemma_id, hash(feature, marker_id, is_head, other) AS slot, sum(frequency)::BIGINT AS frequency
    FROM ends
    GROUP BY GROUPING SETS ((lemma_id, feature, marker_id, is_head, other), (lemma_id, feature, marker_id, is_head))
),
slots AS (SELECT slot FROM cells GROUP BY slot HAVING count(*) > 1 ORDER BY count(*) DESC, slot LIMIT $slots)
SELECT * FROM cells SEMI JOIN slots USING (slot) ORDER BY lemma_id, slot;
