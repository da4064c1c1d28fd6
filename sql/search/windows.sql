-- name: words_around
WITH coding AS (SELECT list(CASE WHEN pos <> 'PUNCT' THEN lemma_id END ORDER BY type_id) AS codes FROM _store.types),
texts AS MATERIALIZED (SELECT matches.*, types FROM query_table($matches) AS matches JOIN _store.sentences USING (sentence_id)),
sides AS (
    SELECT
        row, sentence_id, lemmas,
        list_filter(range(first - 1, 0, -1), lambda place: lemmas[place] IS NOT NULL)[:$left]
        || list_filter(range(last + 1, len(lemmas) + 1), lambda place: lemmas[place] IS NOT NULL)[:$right] AS places
    FROM (SELECT row, sentence_id, first, last, list_select(codes, types) AS lemmas FROM texts, coding)
)
SELECT row::INTEGER AS row, sentence_id, unnest(places)::SMALLINT AS position, unnest(list_select(lemmas, places)) AS lemma_id FROM sides;

-- name: rows_with
SELECT DISTINCT row FROM query_table($words) WHERE lemma_id IN (SELECT unnest($lemmas::INTEGER[])) ORDER BY row;
