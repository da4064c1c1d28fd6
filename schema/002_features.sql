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
)
SELECT
    sentence_id,
    list_select(lemma_ids, types) AS lemmas,
    list_aggregate(list_select(type_letters, types), 'string_agg', '') AS letters,
    CASE WHEN heads[1] >= 0 THEN
        list_transform(list_zip(heads, list_select(roles, types)), lambda arc: arc[1]::INTEGER * 32 + arc[2])
    END AS arcs,
    coalesce(heads[1] >= 0, false) AS parsed,
    language
FROM query_table(sentence_rows), coding, (SELECT language FROM _store.corpus);

-- Each verb, with the content words of its sentence and its rank among them.
CREATE MACRO _store.verb_uses(annotated) AS TABLE
SELECT * EXCLUDE (places), lemmas[position] AS verb_id, list_select(lemmas, places) AS content
FROM (
    SELECT *, unnest(places) AS position, generate_subscripts(places, 1) AS rank
    FROM (
        SELECT *, list_filter(range(1, len(lemmas) + 1), lambda i: contains('NPVGEJA', letters[i])) AS places
        FROM query_table(annotated)
    )
)
WHERE contains('VGE', letters[position]);

CREATE MACRO _store.noun_phrase() AS '(?:[DQ]*(?:[AJME-]*[JME])?[NP](?:-?[NP]|Q[JM]*[NP]|-[EJ][NP])*|R|[DM]+)';

-- The position of the last token of `part`, which follows `passed`; NULL if the part is absent.
CREATE MACRO _store.end_of(position, passed, part) AS CASE WHEN part <> '' THEN position + strlen(passed) + strlen(part) END;

CREATE MACRO _store.slots_by_word_order(uses) AS TABLE
WITH matched AS (
    SELECT
        *,
        regexp_extract(
            letters[position + 1 : position + 18],
            '^([AX]*)(U?)(?:(' || _store.noun_phrase() || ')(O' || _store.noun_phrase() || ')?('
            || '[DQ][AJME]*[NP]+|[JM]+N+)?)?(A*)(U?)(?:([IO])(' || _store.noun_phrase() || '|G)?)?'
            || '(TA*[VBH]|[AX]*[VBH]|[GJSW"])?',
            ['adverb', 'particle', 'object', 'of', 'second', 'late_adverb', 'late_particle', 'preposition', 'phrase', 'rest']
        ) AS r,
        regexp_extract(
            reverse(letters[greatest(position - 12, 1) : position])[2:],
            '^([AX]*)((?:[BH][AX]*)*)(W,?)?((?:[NP]+[JME]*[DQ]*O)?[NP]|R)?((?:[NPJ]*[DQ]?W)?N)?',
            ['adverb', 'auxiliary', 'relative', 'subject', 'antecedent']
        ) AS l
    FROM query_table(uses)
),
placed AS (
    SELECT
        *,
        position + strlen(r.adverb) + strlen(r.particle) + strlen(r.object) AS object_end,
        object_end + strlen(r.of) + strlen(r.second) AS objects_end,
        objects_end + strlen(r.late_adverb) + strlen(r.late_particle) AS before_preposition,
        position - strlen(l.adverb) - strlen(l.auxiliary) - strlen(l.relative) - strlen(l.subject) AS subject_start,
        letters[position] = 'E' AND (prefix(l.auxiliary, 'B') OR (l.auxiliary = '' AND r.object = '')) AS passive,
        -- In "said the plan was", the noun is the subject of a clause.
        r.object <> '' AND r.preposition = '' AND r.rest[-1] IN ('V', 'B', 'H') AND NOT prefix(r.rest, 'T')
            AND l.relative = '' AND letters[position] <> 'G' AS opens_clause
    FROM matched
)
SELECT
    * EXCLUDE (r, l, object_end, objects_end, before_preposition, subject_start, opens_clause),
    CASE
        WHEN opens_clause THEN NULL
        WHEN r.second <> '' THEN objects_end
        WHEN r.object <> '' THEN object_end
        WHEN passive AND l.subject <> '' THEN subject_start
        WHEN l.antecedent <> '' AND r.rest = '' AND r.preposition = '' AND (l.subject = 'R' OR strlen(l.antecedent) > 1)
            THEN subject_start - strlen(l.antecedent)
    END AS object,
    CASE WHEN opens_clause OR r.second <> '' THEN object_end END AS indirect,
    CASE WHEN l.subject <> '' AND NOT passive THEN subject_start END AS subject,
    coalesce(
        _store.end_of(position, r.adverb, r.particle), _store.end_of(objects_end, r.late_adverb, r.late_particle)
    ) AS particle,
    _store.end_of(before_preposition, '', r.preposition) AS preposition,
    _store.end_of(before_preposition, r.preposition, r.phrase) AS prep_object,
    _store.end_of(object_end, '', r.of) AS object_of,
    coalesce(
        _store.end_of(position, '', r.adverb), _store.end_of(objects_end, '', r.late_adverb),
        CASE WHEN prefix(l.adverb, 'A') THEN position - 1 END
    ) AS adverb,
    CASE WHEN r.preposition = '' AND (opens_clause OR r.rest[1] IN ('T', 'G', 'J', 'S', 'W'))
        THEN _store.end_of(before_preposition, '', r.rest) END AS complement,
    CASE
        WHEN opens_clause THEN 4
        WHEN r.preposition = '' THEN CASE r.rest[1]
            WHEN 'T' THEN 1 WHEN 'G' THEN 2 WHEN 'J' THEN 3 WHEN 'S' THEN 4 WHEN 'W' THEN 5 WHEN '"' THEN 6 ELSE 0
        END
        ELSE 0
    END AS complement_kind
FROM placed;

-- Japanese: the nearest noun before each case particle, back to the previous verb.
CREATE MACRO _store.marked_noun(position, clause, marker) AS
    position - 1 - nullif(strpos(clause, marker || 'N'), 0);

CREATE MACRO _store.slots_by_case_marker(uses) AS TABLE
SELECT
    * EXCLUDE (clause),
    letters[position + 1] = 'B' AS passive,
    _store.marked_noun(position, clause, CASE WHEN passive AND NOT contains(clause, 'Y') THEN 'K' ELSE 'Y' END) AS object,
    NULL::BIGINT AS indirect,
    CASE WHEN NOT passive THEN _store.marked_noun(position, clause, 'K') END AS subject,
    NULL::BIGINT AS particle,
    _store.marked_noun(position, clause, 'I') + 1 AS preposition,
    _store.marked_noun(position, clause, 'I') AS prep_object,
    CASE WHEN letters[object - 1] = 'O' AND object > 2 THEN object - 2 END AS object_of,
    position - nullif(strpos(clause, 'A'), 0) AS adverb,
    CASE WHEN prefix(clause, 'J') THEN position - 1 END AS complement,
    CASE WHEN prefix(clause, 'J') THEN 3 ELSE 0 END AS complement_kind
FROM (
    SELECT *, split_part(translate(reverse(letters[greatest(position - 25, 1) : position])[2:], 'PR', 'NN'), 'V', 1) AS clause
    FROM query_table(uses)
);

-- A head's first prepositional phrase on the given side, in either style of parse.
CREATE MACRO _store.phrase_noun(arcs, head, head_final) AS coalesce(
    CASE WHEN NOT head_final THEN head + _store.dependent(arcs[head + 1:], head, 'obl') END,
    _store.dependent(arcs, head + _store.dependent(arcs[head + 1:], head, 'prep'), 'pobj'),
    CASE WHEN head_final THEN _store.dependent(arcs, head, 'obl') END
);
CREATE MACRO _store.phrase_marker(arcs, noun) AS coalesce(
    _store.dependent(arcs, noun, 'case'), CASE WHEN arcs[noun] % 32 = _store.role('pobj') THEN arcs[noun] // 32 END
);

CREATE MACRO _store.slots_by_arcs(uses) AS TABLE
SELECT
    *,
    coalesce(_store.dependent(arcs, position, 'nsubjpass'), _store.dependent(arcs, position, 'auxpass')) IS NOT NULL AS passive,
    coalesce(_store.dependent(arcs, position, 'obj'), _store.dependent(arcs, position, 'nsubjpass')) AS object,
    coalesce(
        _store.dependent(arcs, position, 'iobj'), _store.dependent(arcs, _store.dependent(arcs, position, 'ccomp'), 'nsubj')
    ) AS indirect,
    _store.dependent(arcs, position, 'nsubj') AS subject,
    _store.dependent(arcs, position, 'prt') AS particle,
    _store.phrase_noun(arcs, position, language IN ('ja', 'ko', 'de', 'nl', 'tr')) AS prep_object,
    _store.phrase_marker(arcs, prep_object) AS preposition,
    _store.phrase_noun(arcs, object, false) AS object_of,
    _store.dependent(arcs, position, 'advmod') AS adverb,
    coalesce(_store.dependent(arcs, position, 'xcomp'), _store.dependent(arcs, position, 'ccomp')) AS complement,
    CASE
        WHEN complement IS NULL THEN 0
        WHEN arcs[complement] % 32 = _store.role('ccomp') THEN 4
        WHEN letters[complement] = 'G' THEN 2
        WHEN letters[complement] IN ('V', 'B', 'H', 'E') THEN 1
        ELSE 3
    END AS complement_kind
FROM query_table(uses);

CREATE MACRO _store.feature_names() AS [
    'object', 'subject', 'indirect', 'particle', 'preposition', 'prep_object', 'complement', 'adverb', 'object_of',
    'object_modifier', 'next', 'second_next', 'previous', 'second_previous', 'frame', 'form', 'object_kind', 'subject_kind'
];

-- One row for each use of a verb, with its features in the order of feature_names. Each is a lemma's id, or a code that feature_value spells out.
CREATE MACRO _store.verb_frames(uses) AS TABLE
WITH
    all_uses AS NOT MATERIALIZED (FROM query_table(uses)),
    with_arcs AS (FROM all_uses WHERE parsed),
    japanese AS (FROM all_uses WHERE NOT parsed AND language = 'ja'),
    others AS (FROM all_uses WHERE NOT parsed AND language <> 'ja')
SELECT
    sentence_id,
    position::INTEGER AS position,
    verb_id,
    lemmas[preposition] AS preposition,
    [
        lemmas[object],
        lemmas[subject],
        lemmas[indirect],
        lemmas[particle],
        lemmas[preposition],
        CASE WHEN preposition IS NOT NULL THEN lemmas[prep_object] END,
        lemmas[complement],
        lemmas[adverb],
        lemmas[object_of],
        CASE WHEN object > 1 AND letters[object - 1] IN ('J', 'N', 'P', 'E', 'M') AND object - 1 <> position THEN lemmas[object - 1] END,
        lemmas[position + 1],
        lemmas[position + 2],
        lemmas[position - 1],
        CASE WHEN position > 2 THEN lemmas[position - 2] END,
        1 + (object IS NOT NULL)::INTEGER + 2 * (indirect IS NOT NULL)::INTEGER + 4 * (particle IS NOT NULL)::INTEGER
            + 8 * (preposition IS NOT NULL)::INTEGER + 16 * complement_kind,
        strpos('VGE', letters[position]) + 3 * passive::INTEGER,
        nullif(strpos('NPRM', letters[object]), 0),
        nullif(strpos('NPRM', letters[subject]), 0)
    ]::INTEGER[] AS features,
    content[greatest(rank - 6, 1) : rank - 1] || content[rank + 1 : rank + 6] AS nearby
FROM (
    FROM _store.slots_by_word_order('others')
    UNION ALL BY NAME FROM _store.slots_by_case_marker('japanese')
    UNION ALL BY NAME FROM _store.slots_by_arcs('with_arcs')
);

CREATE MACRO _store.noun_frames(annotated) AS TABLE
WITH nouns AS (
    FROM (SELECT *, generate_subscripts(lemmas, 1) AS position FROM query_table(annotated))
    WHERE letters[position] IN ('N', 'P') AND (parsed OR letters[position + 1] NOT IN ('N', 'P'))
),
matched AS (
    SELECT
        *,
        language = 'ja' AS head_final,
        letters[position - 1] AS previous,
        letters[position + 1] AS next,
        CASE WHEN NOT parsed AND NOT head_final AND next IN ('I', 'O', 'C', ',') THEN strlen(regexp_extract(
            letters[position + 1 : position + 10], '^(?:[IO][DQ]*[AJME]*[NP]+|,?CJ*[NP]+|,[NP]+[,C])'
        )) END AS reach
    FROM nouns
),
slots AS (
    SELECT
        *,
        CASE
            WHEN parsed THEN _store.dependent(arcs, position, 'amod')
            WHEN previous IN ('J', 'E') THEN position - 1
            WHEN position > 2 AND previous IN ('N', 'H') AND letters[position - 2] = 'J' AND (head_final OR previous = 'N') THEN position - 2
        END AS adjective,
        CASE
            WHEN parsed THEN _store.dependent(arcs, position, 'compound')
            WHEN previous IN ('N', 'P') THEN position - 1
        END AS compound,
        CASE
            WHEN parsed THEN _store.dependent(arcs, position, 'conj')
            WHEN next IN ('C', ',') AND reach > 0 THEN position + reach - (letters[position + reach] IN (',', 'C'))::INTEGER
        END AS conjunct,
        CASE
            WHEN parsed THEN _store.phrase_noun(arcs, position, head_final)
            WHEN head_final AND position > 2 AND previous IN ('O', 'I') AND letters[position - 2] IN ('N', 'P') THEN position - 2
            WHEN next IN ('I', 'O') AND reach > 0 THEN position + reach
        END AS prep_object,
        CASE
            WHEN parsed THEN _store.phrase_marker(arcs, prep_object)
            WHEN prep_object IS NOT NULL THEN position + CASE WHEN head_final THEN -1 ELSE 1 END
        END AS preposition
    FROM matched
)
SELECT
    sentence_id,
    position::INTEGER AS position,
    lemmas[position] AS noun_id,
    lemmas[adjective] AS adjective,
    lemmas[compound] AS compound,
    lemmas[conjunct] AS conjunct,
    lemmas[preposition] AS preposition,
    CASE WHEN preposition IS NOT NULL THEN lemmas[prep_object] END AS prep_object
FROM slots;

CREATE MACRO _store.feature_value(feature, code, lemma) AS CASE
    WHEN feature = 'frame' THEN coalesce(nullif(concat_ws(
        ' + ',
        CASE WHEN (code - 1) & 2 > 0 THEN 'noun' END,
        CASE WHEN (code - 1) & 1 > 0 THEN 'object' END,
        CASE WHEN (code - 1) & 4 > 0 THEN 'particle' END,
        CASE WHEN (code - 1) & 8 > 0 THEN 'preposition' END,
        ['infinitive', '-ing', 'adjective', 'clause', 'wh-clause', 'quotation'][(code - 1) // 16]
    ), ''), 'bare')
    WHEN feature = 'form' THEN ['plain', '-ing', 'participle', 'passive', 'passive', 'passive'][code]
    WHEN feature IN ('object_kind', 'subject_kind') THEN ['noun', 'name', 'pronoun', 'number'][code]
    ELSE lemma
END;

-- A row for each feature of each verb and noun in the corpus.
CREATE MACRO _store.feature_rows(sentence_rows) AS TABLE
WITH
    annotated AS NOT MATERIALIZED (FROM _store.annotated(sentence_rows, '_store.types')),
    uses AS NOT MATERIALIZED (FROM _store.verb_uses('annotated'))
SELECT sentence_id, position, head_id, feature, CASE feature WHEN 'prep_object' THEN preposition END AS marker_id, code
FROM (
    SELECT
        sentence_id, position, verb_id AS head_id, preposition,
        unnest(_store.feature_names()) AS feature, unnest(features) AS code
    FROM _store.verb_frames('uses')
    UNION ALL
    SELECT
        sentence_id, position, noun_id, preposition,
        unnest(['adjective', 'compound', 'conjunct', 'prep_object']), unnest([adjective, compound, conjunct, prep_object])
    FROM _store.noun_frames('annotated')
)
WHERE code IS NOT NULL;

CREATE MACRO _store.relation_rows(sentence_rows) AS TABLE
SELECT sentence_id, position, head_id, feature, coalesce(marker_id, 0) AS marker_id, code AS dependent_id
FROM _store.feature_rows(sentence_rows)
WHERE feature IN ('object', 'subject', 'particle', 'prep_object', 'complement', 'adverb', 'adjective', 'compound', 'conjunct');

-- `object`, or `prep:in` for the object of a preposition; seen from the dependent, `object_of`.
CREATE MACRO _store.relation_name(feature, marker, from_head) AS
    CASE feature WHEN 'prep_object' THEN 'prep:' || marker ELSE feature END
    || CASE WHEN from_head OR feature = 'conjunct' THEN '' ELSE '_of' END;

CREATE VIEW features AS
SELECT
    sentence_id,
    position,
    head.lemma,
    head.class AS pos,
    feature,
    marker.lemma AS preposition,
    _store.feature_value(feature, code, named.lemma) AS value
FROM _store.feature_rows('_store.sentences')
JOIN _store.lemmas AS head ON head.lemma_id = head_id
LEFT JOIN _store.lemmas AS marker ON marker.lemma_id = marker_id
LEFT JOIN _store.lemmas AS named ON named.lemma_id = code;
COMMENT ON VIEW features IS 'The object, subject, particle and other features of each verb, and the modifiers of each noun';
