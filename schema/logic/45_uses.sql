-- Uses of words as the encoders take them.

-- Where a use falls in a random order that no other use affects, from 0 to 1.
CREATE MACRO _store.draw(sentence_id, position, seed) AS
    hash(sentence_id * 65536 + position + seed::BIGINT * 1000003 * 65536) % 1000000007 / 1000000007;

-- Each common noun, adjective and adverb, as verb_uses gives each verb. A name is no use of the word.
CREATE MACRO _store.other_uses(annotated) AS TABLE
SELECT * EXCLUDE (places), places[rank] AS position, content[rank] AS lemma_id
FROM (
    SELECT * EXCLUDE (is_content, is_verb, is_noun), unnest(range(1, len(places) + 1)) AS rank
    FROM (
        SELECT *, list_where(range(1, len(lemmas) + 1), is_content) AS places, list_where(lemmas, is_content) AS content
        FROM query_table(annotated)
    )
);

CREATE MACRO _store.reach(side, pattern) AS nullif(strlen(regexp_extract(side, pattern)), 0);

-- Their features: those of feature_names that apply, then the word that modifies each, the word
-- that it modifies, the verb that takes it, and the verb whose subject it is.
CREATE MACRO _store.other_frames(uses) AS TABLE
WITH sides AS (
    SELECT
        *,
        letters[position] AS letter,
        letters[position + 1 : position + 10] AS after,
        reverse(letters[greatest(position - 8, 1) : position])[2:] AS before,
        arcs[position] % 32 AS role,
        nullif(arcs[position] // 32, 0) AS arc_head
    FROM query_table(uses)
    WHERE letters[position] IN ('N', 'J', 'A')
),
slots AS (
    SELECT
        *,
        position - _store.reach(before, CASE WHEN letter <> 'N' THEN '^A' WHEN language = 'ja' THEN '^[OH]?[JN]' ELSE '^[JEN]' END) AS modifier,
        CASE
            WHEN role IN (_store.role('amod'), _store.role('advmod'), _store.role('compound')) THEN arc_head
            WHEN letter = 'N' THEN position + _store.reach(after, '^N')
            WHEN letter = 'J' THEN position + _store.reach(after, '^(?:[,C]?[JE])*H?N+')
            ELSE coalesce(position + _store.reach(after, '^[VGEJA]'), position - _store.reach(before, '^A*(?:R|N+J*[DQ]?)?[VGE]'))
        END AS head,
        CASE
            WHEN role = _store.role('obj') THEN arc_head
            WHEN head IS NOT NULL THEN NULL
            WHEN language = 'ja' THEN position + _store.reach(after, '^[YI]A*V')
            WHEN letter = 'N' THEN position - _store.reach(before, '^[NJM]*(?:E?[DQ]+)?U?[VGE]')
            ELSE position - _store.reach(before, '^[AX]*[VGE]')
        END AS governor,
        CASE
            WHEN role = _store.role('nsubj') THEN arc_head
            WHEN letter = 'N' THEN position + _store.reach(after, '^K?[AXH]*V')
        END AS predicate,
        CASE WHEN letter = 'J' THEN position - _store.reach(before, '^[AX]*[BV][HA]*N') END AS subject,
        position + _store.reach(after, '^[IO]') AS preposition,
        position + _store.reach(after, '^[IO][DQ]*[AJME]*[NP]+') AS prep_object
    FROM sides
)
SELECT
    sentence_id,
    position::INTEGER AS position,
    lemma_id,
    [
        NULL, lemmas[subject], NULL, NULL, lemmas[preposition], lemmas[prep_object], NULL, NULL, NULL, NULL,
        lemmas[position + 1], lemmas[position + 2], lemmas[position - 1], CASE WHEN position > 2 THEN lemmas[position - 2] END,
        1 + 8 * (preposition IS NOT NULL)::INTEGER + 16 * prefix(after, 'T')::INTEGER,
        1, NULL, CASE WHEN subject IS NOT NULL THEN 1 END,
        lemmas[modifier], lemmas[head], lemmas[governor], lemmas[predicate]
    ]::INTEGER[] AS features,
    content[greatest(rank - 6, 1) : rank - 1] || content[rank + 1 : rank + 6] AS nearby
FROM slots;

CREATE MACRO _store.frames(verbs, others) AS TABLE
SELECT sentence_id, position, verb_id AS lemma_id, features, nearby FROM _store.verb_frames(verbs)
UNION ALL FROM _store.other_frames(others);

-- A column for each feature, since NumPy takes columns far faster than lists.
CREATE MACRO _store.use_columns(frames, seed) AS TABLE
SELECT
    sentence_id::BIGINT AS sentence_id, position, lemma_id, _store.draw(sentence_id, position, seed)::FLOAT AS draw,
    coalesce(f[1], 0) AS f1, coalesce(f[2], 0) AS f2, coalesce(f[3], 0) AS f3, coalesce(f[4], 0) AS f4,
    coalesce(f[5], 0) AS f5, coalesce(f[6], 0) AS f6, coalesce(f[7], 0) AS f7, coalesce(f[8], 0) AS f8,
    coalesce(f[9], 0) AS f9, coalesce(f[10], 0) AS f10, coalesce(f[11], 0) AS f11, coalesce(f[12], 0) AS f12,
    coalesce(f[13], 0) AS f13, coalesce(f[14], 0) AS f14, coalesce(f[15], 0) AS f15, coalesce(f[16], 0) AS f16,
    coalesce(f[17], 0) AS f17, coalesce(f[18], 0) AS f18, coalesce(f[19], 0) AS f19, coalesce(f[20], 0) AS f20,
    coalesce(f[21], 0) AS f21, coalesce(f[22], 0) AS f22, coalesce(n[1], 0) AS n1, coalesce(n[2], 0) AS n2,
    coalesce(n[3], 0) AS n3, coalesce(n[4], 0) AS n4, coalesce(n[5], 0) AS n5, coalesce(n[6], 0) AS n6,
    coalesce(n[7], 0) AS n7, coalesce(n[8], 0) AS n8, coalesce(n[9], 0) AS n9, coalesce(n[10], 0) AS n10,
    coalesce(n[11], 0) AS n11, coalesce(n[12], 0) AS n12
FROM (SELECT *, features AS f, nearby AS n FROM query_table(frames));
