-- What searches, frequency lists and sketches share.

CREATE MACRO _store.attribute(name, form, lemma, pos, tag, relation) AS CASE name
    WHEN 'lemma' THEN _store.lemma_of(form, lemma)
    WHEN 'lc' THEN lower(form)
    WHEN 'lempos' THEN _store.lemma_of(form, lemma) || '-' || CASE _store.word_class(pos)
        WHEN 'NOUN' THEN 'n' WHEN 'VERB' THEN 'v' WHEN 'AUX' THEN 'v' WHEN 'ADJ' THEN 'j' WHEN 'ADV' THEN 'a'
        WHEN 'ADP' THEN 'i' WHEN 'PRON' THEN 'd' WHEN 'CCONJ' THEN 'c' WHEN 'NUM' THEN 'm' ELSE 'x'
    END
    WHEN 'pos' THEN pos
    WHEN 'tag' THEN tag
    WHEN 'relation' THEN relation
    ELSE form
END;

CREATE MACRO _store.folded(text, flags) AS CASE
    WHEN contains(flags, 'c') AND contains(flags, 'd') THEN lower(strip_accents(text))
    WHEN contains(flags, 'c') THEN lower(text)
    WHEN contains(flags, 'd') THEN strip_accents(text)
    ELSE text
END;

-- CQP's flags: c for any case, d for any diacritics, l for a literal. RE2 never backtracks.
CREATE MACRO _store.passes(text, value, flags) AS CASE
    WHEN contains(flags, 'l') THEN _store.folded(text, flags) = _store.folded(value, flags)
    ELSE regexp_full_match(
        _store.folded(text, replace(flags, 'c', '')),
        _store.folded(value, replace(flags, 'c', '')),
        CASE WHEN contains(flags, 'c') THEN 'i' ELSE 'c' END
    )
END;

-- What lists count by. Lemmas are lower-cased, as in the view frequencies.
CREATE MACRO _store.listed(name) AS TABLE
SELECT
    type_id,
    pos <> 'PUNCT' AS is_word,
    _store.word_class(pos) AS word_class,
    _store.folded(
        _store.attribute(name, form, lemma, pos, tag, relation), CASE WHEN prefix(name, 'lem') THEN 'c' ELSE '' END
    ) AS value
FROM _store.types;

-- What a list counts: runs of `size` words in some documents or, if `size` is 0, some matches.
-- A key is the same for the same values, in any database. A place is a sentence, a first and a last position.
CREATE MACRO _store.items(name, size, document_rows, match_rows) AS TABLE
WITH coding AS MATERIALIZED (
    SELECT list(CASE WHEN is_word OR size = 0 THEN hash(value) END ORDER BY type_id) AS codes FROM _store.listed(name)
),
-- Joined first, or DuckDB might copy the codes for each row.
spans AS MATERIALIZED (
    SELECT document_id, (sentence_id::BIGINT << 32) + first * 65536 + last AS place, types[first : last] AS types
    FROM query_table(match_rows) JOIN _store.sentences USING (sentence_id)
    WHERE size = 0
),
runs AS (
    SELECT
        sentence_id, document_id, generate_subscripts(own, 1) AS first, unnest(own) AS a,
        unnest(CASE WHEN size > 1 THEN own[2:] END) AS b, unnest(CASE WHEN size > 2 THEN own[3:] END) AS c,
        unnest(CASE WHEN size > 3 THEN own[4:] END) AS d, unnest(CASE WHEN size > 4 THEN own[5:] END) AS e,
        unnest(CASE WHEN size > 5 THEN own[6:] END) AS f
    FROM (
        SELECT sentence_id, document_id, list_select(codes, types) AS own
        FROM _store.sentences SEMI JOIN query_table(document_rows) USING (document_id), coding
        WHERE size > 0
    )
)
SELECT CASE size WHEN 1 THEN a ELSE hash(a, b, c, d, e, f) END AS key, document_id, (sentence_id << 32) + first * 65537 + size - 1 AS place
FROM runs
WHERE a IS NOT NULL AND (size < 2 OR b IS NOT NULL) AND (size < 3 OR c IS NOT NULL)
    AND (size < 4 OR d IS NOT NULL) AND (size < 5 OR e IS NOT NULL) AND (size < 6 OR f IS NOT NULL)
UNION ALL
SELECT hash(list_select(codes, types)), document_id, place FROM spans, coding;

-- The relations that an adjective or an adverb heads, shaped like relation_rows.
CREATE MACRO _store.modifier_rows(sentence_rows) AS TABLE
WITH words AS (
    SELECT
        *,
        letters[position] AS letter,
        CASE WHEN letters[position + 1] IN ('I', 'O') THEN strlen(regexp_extract(
            letters[position + 1 : position + 10], '^[IO][DQ]*[AJME]*[NP]+'
        )) END AS phrase,
        strlen(regexp_extract(letters[position + 1 : position + 5], '^(?:,?CA?|,)' || letter)) AS pair,
        strlen(regexp_extract(letters[greatest(position - 6, 1) : position], '[NP]H*X?B[AX]*J$')) AS clause,
        strlen(regexp_extract(letters[position + 1 : position + 3], '^TA?[VBH]')) AS infinitive
    FROM (
        SELECT sentence_id, lemmas, letters, arcs, parsed, unnest(list_where(range(1, len(lemmas) + 1), is_content)) AS position
        FROM _store.annotated(sentence_rows, '_store.types')
    )
    WHERE letters[position] IN ('J', 'A')
),
slots AS (
    SELECT
        sentence_id,
        position,
        lemmas,
        CASE WHEN parsed THEN _store.dependent(arcs, position, 'advmod') WHEN letters[position - 1] = 'A' THEN position - 1 END AS adverb,
        CASE WHEN parsed THEN _store.dependent(arcs, position, 'conj') ELSE position + nullif(pair, 0) END AS conjunct,
        coalesce(_store.dependent(arcs, position, 'nsubj'), position + 1 - nullif(clause, 0)) AS subject,
        CASE WHEN parsed THEN _store.dependent(arcs, position, 'xcomp') ELSE position + nullif(infinitive, 0) END AS complement,
        CASE WHEN parsed THEN _store.phrase_noun(arcs, position, false) ELSE position + nullif(phrase, 0) END AS prep_object,
        CASE WHEN parsed THEN _store.phrase_marker(arcs, prep_object) ELSE position + 1 END AS preposition,
        letter = 'J' AS is_adjective
    FROM words
)
SELECT
    sentence_id, position::INTEGER AS position, lemmas[position] AS head_id, feature,
    CASE feature WHEN 'prep_object' THEN lemmas[preposition] ELSE 0 END AS marker_id, lemmas[other] AS dependent_id
FROM (
    SELECT
        sentence_id, position, lemmas, preposition, is_adjective,
        unnest(['adverb', 'conjunct', 'subject', 'complement', 'prep_object']) AS feature,
        unnest([adverb, conjunct, subject, complement, prep_object]) AS other
    FROM slots
)
WHERE other IS NOT NULL AND marker_id IS NOT NULL AND (is_adjective OR feature IN ('adverb', 'conjunct'));
