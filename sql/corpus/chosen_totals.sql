SELECT
    (SELECT count(*) FROM chosen_documents) AS documents,
    (SELECT count(*) FROM chosen_sentences) AS sentences,
    (SELECT coalesce(sum(frequency), 0) FROM chosen_lemmas WHERE is_word) AS words,
    (SELECT coalesce(sum(frequency), 0) FROM chosen_pairs) AS pairs
