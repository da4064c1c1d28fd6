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
    WHEN form IN ('my', 'your', 'his', 'its', 'our', 'their') OR suffix(tag, '$')
        OR regexp_matches(upper(tag), '^(POS|PPZ|DPS|GE|GG)$|^APPG') THEN 'Q'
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
    WHEN relation IN ('obl', 'nmod') THEN 6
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
    WHEN relation = 'cd' THEN 17
    ELSE 0
END;

-- Some labels cover several relations, which the word's class tells apart; a subtype is its type.
CREATE MACRO _store.plain_relation(relation, pos) AS CASE
    WHEN pos = 'ADP' AND relation IN ('dative', 'mo', 'sbp', 'pg', 'cvc') THEN 'prep'
    WHEN relation = 'mo' AND pos IN ('ADV', 'ADJ') THEN 'advmod'
    WHEN relation = 'nk' AND pos = 'ADJ' THEN 'amod'
    WHEN relation = 'nk' AND pos NOT IN ('NOUN', 'PROPN', 'PRON') THEN ''
    WHEN relation IN ('nsubj:pass', 'aux:pass', 'compound:prt', 'nmod:poss', 'nsubj:outer') THEN relation
    ELSE split_part(relation, ':', 1)
END;

CREATE MACRO _store.dependent(arcs, head, relation) AS list_position(arcs, head * 32 + _store.role(relation));

-- An arc is its head's position times 32, plus its role. The numbers here are those of _store.role.
-- An oblique with no preposition would hide a later one that has one, so it loses its role.
CREATE MACRO _store.marked_obliques(arcs) AS list_transform(
    arcs, lambda arc, place: CASE WHEN arc % 32 = 6 AND NOT list_contains(arcs, place * 32 + 7) THEN arc - 6 ELSE arc END
);

-- TIGER hangs a verb from its auxiliaries, the subject from the first of those, and a conjunct from `und`.
CREATE MACRO _store.below_auxiliary(arcs, letters, place) AS
    CASE WHEN letters[place] IN ('B', 'H') THEN coalesce(list_position(arcs, place * 32 + 11), place) ELSE place END;
CREATE MACRO _store.from_tiger(arcs, letters) AS list_transform(
    list_transform(arcs, lambda arc: CASE
        WHEN arc % 32 = 15 AND arcs[arc // 32] % 32 = 17 THEN arcs[arc // 32] - 2
        WHEN arc % 32 IN (2, 8, 12) THEN
            _store.below_auxiliary(arcs, letters, _store.below_auxiliary(arcs, letters, arc // 32)) * 32 + arc % 32
        ELSE arc
    END),
    lambda arc: arc + coalesce(
        arc % 32 = 2 AND letters[arc // 32] = 'E' AND arcs[arc // 32] % 32 = 11 AND letters[arcs[arc // 32] // 32] = 'B', false
    )::INTEGER
);

CREATE MACRO _store.annotated(sentence_rows, type_rows) AS TABLE
WITH coding AS (
    SELECT
        list(lemma_id ORDER BY type_id) AS lemma_ids,
        list(_store.letter(lower(form), lower(_store.lemma_of(form, lemma)), pos, tag) ORDER BY type_id) AS type_letters,
        list(lower(form) IN ('up', 'to') ORDER BY type_id) AS up_or_to,
        list(_store.role(plain_relation) ORDER BY type_id) AS roles
    FROM (SELECT *, _store.plain_relation(relation, pos) AS plain_relation FROM query_table(type_rows))
),
-- Taking a letter from the middle of a string is slow, so these find the words that matter.
masks AS (
    SELECT
        *,
        list_transform(type_letters, lambda letter, id: CASE WHEN up_or_to[id] AND contains('UIT', letter) THEN lower(letter) ELSE letter END) AS marked_letters,
        list_transform(type_letters, lambda letter: contains('NPVGEJA', letter)) AS content_types,
        list_transform(type_letters, lambda letter: contains('VGE', letter)) AS verb_types,
        list_transform(type_letters, lambda letter: contains('NP', letter)) AS noun_types
    FROM coding
)
SELECT * EXCLUDE (own_arcs), _store.marked_obliques(CASE language WHEN 'de' THEN _store.from_tiger(own_arcs, letters) ELSE own_arcs END) AS arcs
FROM (
    SELECT
        sentence_id,
        list_select(content_types, types) AS is_content,
        list_select(verb_types, types) AS is_verb,
        list_select(noun_types, types) AS is_noun,
        list_select(lemma_ids, types) AS lemmas,
        -- `up` and `to` have small letters at first, since in `up to $80` they are part of the number.
        upper(replace(replace(list_aggregate(list_select(marked_letters, types), 'string_agg', ''), 'uiM', 'MMM'), 'utM', 'MMM')) AS letters,
        CASE WHEN heads[1] >= 0 THEN
            list_transform(list_zip(heads, list_select(roles, types)), lambda arc: arc[1]::INTEGER * 32 + arc[2])
        END AS own_arcs,
        coalesce(heads[1] >= 0, false) AS parsed,
        language
    FROM query_table(sentence_rows), masks, (SELECT language FROM _store.corpus)
);

-- A head's first prepositional phrase, in either style of parse; unless `head_final`, one that follows it if any does.
CREATE MACRO _store.phrase_noun(arcs, head, head_final) AS coalesce(
    CASE WHEN NOT head_final THEN head + _store.dependent(arcs[head + 1:], head, 'obl') END,
    _store.dependent(arcs, head + _store.dependent(arcs[head + 1:], head, 'prep'), 'pobj'),
    _store.dependent(arcs, head, 'obl'),
    _store.dependent(arcs, _store.dependent(arcs, head, 'prep'), 'pobj')
);
CREATE MACRO _store.phrase_marker(arcs, noun) AS coalesce(
    _store.dependent(arcs, noun, 'case'), CASE WHEN arcs[noun] % 32 = _store.role('pobj') THEN arcs[noun] // 32 END
);
