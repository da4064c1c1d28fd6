-- name: describe_features
SELECT code, kind, _store.feature_value(kind, code >> 5, lemma), CASE WHEN NOT regexp_matches(kind, 'frame|form|_kind') THEN class END
FROM (SELECT code, coalesce(_store.feature_names()[(code & 31) + 1], 'nearby') AS kind FROM wanted_codes)
LEFT JOIN _store.lemmas ON lemma_id = code >> 5;

-- name: want_all_sentences
CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN chosen_documents USING (document_id);

-- name: want_sentences_with_verbs
CREATE OR REPLACE TEMP TABLE wanted_ids AS
SELECT DISTINCT sentence_id
FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences SEMI JOIN chosen_documents USING (document_id))
WHERE type_id IN (SELECT type_id FROM _store.types WHERE lemma_id IN (SELECT verb_id FROM wanted_verbs));

CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN wanted_ids USING (sentence_id);

-- name: want_listed_sentences
CREATE OR REPLACE TEMP TABLE wanted_ids AS SELECT unnest($sentences::BIGINT[]) AS sentence_id;
CREATE OR REPLACE TEMP VIEW wanted_sentences AS FROM _store.sentences SEMI JOIN wanted_ids USING (sentence_id);

-- name: occurrences
-- A column for each feature, since NumPy takes columns far faster than lists.
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated($sentences, $types)),
    uses AS NOT MATERIALIZED (
        FROM _store.verb_uses('annotated') JOIN wanted_verbs USING (verb_id)
        WHERE hash(sentence_id * 65536 + position) % 1000000 < share * 1000000
    )
SELECT
    sentence_id::BIGINT, position, verb_id,
    coalesce(f[1], 0) AS f1, coalesce(f[2], 0) AS f2, coalesce(f[3], 0) AS f3, coalesce(f[4], 0) AS f4,
    coalesce(f[5], 0) AS f5, coalesce(f[6], 0) AS f6, coalesce(f[7], 0) AS f7, coalesce(f[8], 0) AS f8,
    coalesce(f[9], 0) AS f9, coalesce(f[10], 0) AS f10, coalesce(f[11], 0) AS f11, coalesce(f[12], 0) AS f12,
    coalesce(f[13], 0) AS f13, coalesce(f[14], 0) AS f14, coalesce(f[15], 0) AS f15, coalesce(f[16], 0) AS f16,
    coalesce(f[17], 0) AS f17, coalesce(f[18], 0) AS f18, coalesce(n[1], 0) AS n1, coalesce(n[2], 0) AS n2,
    coalesce(n[3], 0) AS n3, coalesce(n[4], 0) AS n4, coalesce(n[5], 0) AS n5, coalesce(n[6], 0) AS n6,
    coalesce(n[7], 0) AS n7, coalesce(n[8], 0) AS n8, coalesce(n[9], 0) AS n9, coalesce(n[10], 0) AS n10,
    coalesce(n[11], 0) AS n11, coalesce(n[12], 0) AS n12
FROM (SELECT *, features AS f, nearby AS n FROM _store.verb_frames('uses'));
