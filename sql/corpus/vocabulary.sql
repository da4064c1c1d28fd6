-- name: lemmas_named
SELECT lemma_id, lemma, class, sum(frequency)::BIGINT AS total
FROM _store.lemmas JOIN _store.lemma_counts USING (lemma_id)
WHERE lemma IN $words AND class = coalesce($word_class, class)
GROUP BY ALL
HAVING total > 0
ORDER BY total DESC, class;

-- name: lemmas_of_form
SELECT lemma_id, lemma, class, frequency
FROM _store.frequencies
WHERE lemma_id IN (SELECT lemma_id FROM _store.types WHERE lower(form) = $word) AND class = coalesce($word_class, class)
ORDER BY frequency DESC, lemma, class;

-- name: near_spellings
SELECT lemma
FROM _store.frequencies
WHERE class = coalesce($word_class, class) AND abs(strlen(lemma) - strlen($word)) <= 2
    AND damerau_levenshtein(lemma, $word) <= least(2, strlen($word) // 2)
GROUP BY lemma
ORDER BY damerau_levenshtein(lemma, $word) - log10(sum(frequency)) / 2, lemma
LIMIT 4;

-- name: commonest
SELECT lemma_id, lemma, class, frequency FROM _store.frequencies WHERE class = $word_class ORDER BY frequency DESC, lemma LIMIT $limit;
