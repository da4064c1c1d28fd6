-- name: describe
SELECT
    code, kind, _store.feature_value(kind, code >> 5, lemma),
    CASE WHEN NOT regexp_matches(kind, 'frame|form|_kind') THEN class END, code >> 5
FROM (SELECT code, list_extract($kinds::VARCHAR[], (code & 31) + 1) AS kind FROM query_table($codes))
LEFT JOIN _store.lemmas ON lemma_id = code >> 5;

-- name: codes_of
SELECT cue, (coalesce(lemma_id, try_cast(parsed.value AS UTINYINT)) << 5) + list_position($kinds, parsed.kind) - 1 AS code
FROM (SELECT cue::VARCHAR AS cue, regexp_extract(cue::VARCHAR, '^(\w+)=(.*)$', ['kind', 'value']) AS parsed FROM query_table($cues))
LEFT JOIN _store.lemmas ON lemma || '/' || class = parsed.value
WHERE code IS NOT NULL;
