SELECT code, kind, _store.feature_value(kind, code >> 5, lemma), CASE WHEN NOT regexp_matches(kind, 'frame|form|_kind') THEN class END
FROM (SELECT code, coalesce(_store.feature_names()[(code & 31) + 1], 'nearby') AS kind FROM wanted_codes)
LEFT JOIN _store.lemmas ON lemma_id = code >> 5
