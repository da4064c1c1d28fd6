-- The object, subject and other slots of each verb.

-- Each verb, with the content words of its sentence and its rank among them.
CREATE MACRO _store.verb_uses(annotated) AS TABLE
SELECT * EXCLUDE (places), places[rank] AS position, content[rank] AS verb_id
FROM (
    SELECT * EXCLUDE (is_content, is_verb, is_noun), unnest(list_where(range(1, len(places) + 1), list_select(is_verb, places))) AS rank
    FROM (
        SELECT *, list_where(range(1, len(lemmas) + 1), is_content) AS places, list_where(lemmas, is_content) AS content
        FROM query_table(annotated)
    )
);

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
