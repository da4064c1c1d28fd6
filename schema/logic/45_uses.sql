-- Uses of words as the encoders take them.

-- Where a use falls in a random order that no other use affects, from 0 to 1.
CREATE MACRO _store.draw(sentence_id, position, seed) AS
    hash(sentence_id * 65536 + position + seed::BIGINT * 1000003 * 65536) % 1000000007 / 1000000007;

-- A column for each feature, since NumPy takes columns far faster than lists.
CREATE MACRO _store.use_columns(uses, seed) AS TABLE
SELECT
    sentence_id::BIGINT AS sentence_id, position, verb_id AS lemma_id, _store.draw(sentence_id, position, seed)::FLOAT AS draw,
    coalesce(f[1], 0) AS f1, coalesce(f[2], 0) AS f2, coalesce(f[3], 0) AS f3, coalesce(f[4], 0) AS f4,
    coalesce(f[5], 0) AS f5, coalesce(f[6], 0) AS f6, coalesce(f[7], 0) AS f7, coalesce(f[8], 0) AS f8,
    coalesce(f[9], 0) AS f9, coalesce(f[10], 0) AS f10, coalesce(f[11], 0) AS f11, coalesce(f[12], 0) AS f12,
    coalesce(f[13], 0) AS f13, coalesce(f[14], 0) AS f14, coalesce(f[15], 0) AS f15, coalesce(f[16], 0) AS f16,
    coalesce(f[17], 0) AS f17, coalesce(f[18], 0) AS f18, coalesce(n[1], 0) AS n1, coalesce(n[2], 0) AS n2,
    coalesce(n[3], 0) AS n3, coalesce(n[4], 0) AS n4, coalesce(n[5], 0) AS n5, coalesce(n[6], 0) AS n6,
    coalesce(n[7], 0) AS n7, coalesce(n[8], 0) AS n8, coalesce(n[9], 0) AS n9, coalesce(n[10], 0) AS n10,
    coalesce(n[11], 0) AS n11, coalesce(n[12], 0) AS n12
FROM (SELECT *, features AS f, nearby AS n FROM _store.verb_frames(uses));
