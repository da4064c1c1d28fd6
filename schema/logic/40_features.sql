-- The modifiers of each noun, and the public view of all features.

CREATE MACRO _store.noun_frames(annotated) AS TABLE
WITH nouns AS (
    FROM (SELECT *, unnest(list_where(range(1, len(lemmas) + 1), is_noun)) AS position FROM query_table(annotated))
    WHERE parsed OR NOT coalesce(is_noun[position + 1], false)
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

CREATE OR REPLACE VIEW features AS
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
