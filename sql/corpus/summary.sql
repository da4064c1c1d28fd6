SELECT
    (SELECT count(*) FROM _store.documents) AS documents,
    (SELECT count(*) FROM _store.sentences) AS sentences,
    words,
    (SELECT coalesce(sum(frequency), 0) FROM _store.pair_counts) AS pairs,
    language,
    tagger,
    concat(window_size, ' ', window_side) AS "window"
FROM _store.corpus
