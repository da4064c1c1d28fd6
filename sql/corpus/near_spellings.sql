SELECT lemma
FROM _store.frequencies
WHERE class = coalesce($word_class, class) AND abs(strlen(lemma) - strlen($word)) <= 2
    AND damerau_levenshtein(lemma, $word) <= least(2, strlen($word) // 2)
GROUP BY lemma
ORDER BY damerau_levenshtein(lemma, $word) - log10(sum(frequency)) / 2, lemma
LIMIT 4
