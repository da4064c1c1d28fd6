-- The grammar around each verb and noun: from dependency arcs where a sentence has them, else from
-- patterns over one letter for each token. The corpus and new sentences go through the same macros.

CREATE MACRO _store.letter(form, lemma, pos, tag) AS CASE
    WHEN lemma IN ('today', 'tonight', 'yesterday', 'tomorrow') THEN 'A'
    WHEN pos = 'NOUN' THEN 'N'
    WHEN pos = 'PROPN' THEN 'P'
    WHEN pos = 'VERB' THEN CASE
        WHEN suffix(form, 'ing') AND form <> lemma THEN 'G'
        WHEN regexp_matches(tag, '(?i)^V[BVHD]N|^VVPP') OR (tag IN ('', 'VERB') AND regexp_matches(form, 'e[dn]$')) THEN 'E'
        ELSE 'V'
    END
    WHEN pos = 'ADJ' THEN 'J'
    WHEN pos IN ('NUM', 'SYM') THEN 'M'
    WHEN pos = 'AUX' THEN CASE WHEN lemma IN ('be', 'get', 'werden', 'れる', 'られる') THEN 'B' ELSE 'H' END
    WHEN pos = 'PUNCT' THEN CASE WHEN form IN (',', '-') THEN form WHEN form IN ('"', '“', '``') THEN '"' ELSE '.' END
    WHEN pos = 'CCONJ' THEN 'C'
    WHEN tag IN ('RP', 'rp', 'AVP', 'PTKVZ') OR lemma IN ('up', 'out', 'off', 'down', 'away', 'back', 'aside', 'apart', 'forth') THEN 'U'
    WHEN lemma IN ('which', 'who', 'whom', 'what', 'how', 'why', 'where') OR (lemma = 'that' AND tag IN ('WDT', 'wps')) THEN 'W'
    WHEN form IN ('my', 'your', 'his', 'its', 'our', 'their') OR suffix(tag, '$') OR tag = 'POS' THEN 'Q'
    WHEN pos = 'ADP' THEN CASE
        WHEN lemma IN ('of', 'の') THEN 'O'
        WHEN lemma = 'を' THEN 'Y'
        WHEN lemma IN ('が', 'は', 'も') THEN 'K'
        ELSE 'I'
    END
    WHEN pos = 'DET' THEN 'D'
    WHEN pos = 'PRON' THEN 'R'
    WHEN pos = 'ADV' THEN 'A'
    WHEN pos = 'SCONJ' THEN 'S'
    WHEN lemma = 'to' THEN 'T'
    WHEN lemma = 'not' THEN 'X'
    ELSE '?'
END;
COMMENT ON MACRO _store.letter IS 'N noun, P name, V verb, G -ing, E participle, J adjective, M number, B be, H other auxiliary, C and, U particle, W wh-word, Q possessive, O of, Y and K Japanese object and subject markers, I preposition, D determiner, R pronoun, A adverb, S subordinator, T to, X not';

-- Universal Dependencies' relations and spaCy's own, as numbers that pack with a head's position.
CREATE MACRO _store.role(relation) AS CASE
    WHEN relation = '' THEN 0
    WHEN relation IN ('obj', 'dobj', 'oa') THEN 1
    WHEN relation IN ('nsubj', 'sb') THEN 2
    WHEN relation IN ('nsubj:pass', 'nsubjpass') THEN 3
    WHEN relation IN ('iobj', 'dative', 'da') THEN 4
    WHEN relation IN ('compound:prt', 'prt', 'svp') THEN 5
    WHEN relation IN ('obl', 'obl:arg', 'obl:agent', 'obl:mod', 'nmod') THEN 6
    WHEN relation = 'case' THEN 7
    WHEN relation IN ('prep', 'agent', 'op', 'mnr') THEN 8
    WHEN relation IN ('pobj', 'nk') THEN 9
    WHEN relation IN ('xcomp', 'acomp', 'oprd') THEN 10
    WHEN relation IN ('ccomp', 'oc') THEN 11
    WHEN relation = 'advmod' THEN 12
    WHEN relation = 'amod' THEN 13
    WHEN relation = 'compound' THEN 14
    WHEN relation IN ('conj', 'cj') THEN 15
    WHEN relation IN ('aux:pass', 'auxpass') THEN 16
    ELSE 0
END;

CREATE MACRO _store.dependent(arcs, head, relation) AS list_position(arcs, head * 32 + _store.role(relation));

CREATE MACRO _store.annotated(sentence_rows, type_rows) AS TABLE
WITH coding AS (
    SELECT
        list(lemma_id ORDER BY type_id) AS lemma_ids,
        list(_store.letter(lower(form), lower(_store.lemma_of(form, lemma)), pos, tag) ORDER BY type_id) AS type_letters,
        list(_store.role(relation) ORDER BY type_id) AS roles
    FROM query_table(type_rows)
),
-- Taking a letter from the middle of a string is slow, so these find the words that matter.
masks AS (
    SELECT
        *,
        list_transform(type_letters, lambda letter: contains('NPVGEJA', letter)) AS content_types,
        list_transform(type_letters, lambda letter: contains('VGE', letter)) AS verb_types,
        list_transform(type_letters, lambda letter: contains('NP', letter)) AS noun_types
    FROM coding
)
SELECT
    sentence_id,
    list_select(content_types, types) AS is_content,
    list_select(verb_types, types) AS is_verb,
    list_select(noun_types, types) AS is_noun,
    list_select(lemma_ids, types) AS lemmas,
    list_aggregate(list_select(type_letters, types), 'string_agg', '') AS letters,
    CASE WHEN heads[1] >= 0 THEN
        list_transform(list_zip(heads, list_select(roles, types)), lambda arc: arc[1]::INTEGER * 32 + arc[2])
    END AS arcs,
    coalesce(heads[1] >= 0, false) AS parsed,
    language
FROM query_table(sentence_rows), masks, (SELECT language FROM _store.corpus);

-- A head's first prepositional phrase on the given side, in either style of parse.
CREATE MACRO _store.phrase_noun(arcs, head, head_final) AS coalesce(
    CASE WHEN NOT head_final THEN head + _store.dependent(arcs[head + 1:], head, 'obl') END,
    _store.dependent(arcs, head + _store.dependent(arcs[head + 1:], head, 'prep'), 'pobj'),
    CASE WHEN head_final THEN _store.dependent(arcs, head, 'obl') END
);
CREATE MACRO _store.phrase_marker(arcs, noun) AS coalesce(
    _store.dependent(arcs, noun, 'case'), CASE WHEN arcs[noun] % 32 = _store.role('pobj') THEN arcs[noun] // 32 END
);
