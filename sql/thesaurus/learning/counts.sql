-- name: nouns
SELECT lemma_id AS noun_id
FROM _store.frequencies
WHERE class = 'NOUN' AND CASE
    WHEN $words IS NULL THEN regexp_matches(lemma, '^\pL.|^\p{Lo}') AND frequency >= (SELECT least(1 + words // 100000, 5) FROM _store.corpus)
    ELSE lemma_id IN (SELECT unnest($words::INTEGER[]))
END
ORDER BY frequency DESC, lemma
LIMIT $nouns;

-- name: slot_counts
-- A relation gives a slot to each end of it that is a noun.
WITH ends AS (
    SELECT dependent_id AS noun_id, _store.slot_key(head_id, marker_id, feature, false) AS slot, frequency
    FROM _store.relations SEMI JOIN query_table($nouns) ON noun_id = dependent_id
    WHERE list_contains(_store.slot_features(), feature) AND feature <> 'adjective'
    UNION ALL
    SELECT head_id, _store.slot_key(dependent_id, marker_id, feature, true), frequency
    FROM _store.relations SEMI JOIN query_table($nouns) ON noun_id = head_id
    WHERE list_contains(_store.slot_features(), feature)
),
cells AS (SELECT noun_id, slot, sum(frequency)::BIGINT AS frequency FROM ends GROUP BY noun_id, slot),
slots AS (SELECT slot FROM cells GROUP BY slot HAVING count(*) >= $variety ORDER BY count(*) DESC, slot LIMIT $slots)
SELECT * FROM cells SEMI JOIN slots USING (slot) ORDER BY noun_id, slot;

-- name: content_words
SELECT lemma_id, frequency, (row_number() OVER (ORDER BY frequency DESC, lemma, class) - 1)::INTEGER AS word
FROM _store.frequencies
WHERE class IN ('NOUN', 'VERB', 'ADJ') AND regexp_matches(lemma, '^\pL.|^\p{Lo}')
ORDER BY word
LIMIT $limit;

-- name: frequencies
SELECT lemma_id, frequency FROM query_table($words) ORDER BY word;

-- name: content_windows
-- A passage is two sentences of one document, with at most 30 content words from each.
SELECT passage, unnest(words[1:30]) AS word
FROM (
    SELECT
        sentence_id // 2 + document_id AS passage,
        list_filter(list_select(numbers, types), lambda word: word IS NOT NULL) AS words
    FROM _store.sentences, (
        SELECT list(word ORDER BY type_id) AS numbers FROM _store.types LEFT JOIN query_table($words) USING (lemma_id)
    )
    WHERE hash(sentence_id // 1000) % 1000 < $share * 1000
);
