-- name: sentences
SELECT sentence_id, document_id, types, heads, coalesce(name, 's' || sentence_id) AS name
FROM (FROM _store.sentences WHERE sentence_id BETWEEN $first AND $last)
SEMI JOIN query_table($documents) USING (document_id)
LEFT JOIN (FROM _store.sentence_names WHERE sentence_id BETWEEN $first AND $last) USING (sentence_id)
ORDER BY sentence_id;

-- name: names
SELECT document_id, name, _store.csv_cell(name, $formula) AS csv
FROM _store.documents WHERE document_id BETWEEN $first AND $last
ORDER BY document_id;

-- name: metadata
FROM documents WHERE document_id BETWEEN $first AND $last ORDER BY document_id;

-- name: tags
-- In MISC a space, a bar, an equals sign or a per cent sign in a sense's name is percent-encoded.
SELECT
    sentence_id, position, sense, confidence::DOUBLE AS confidence,
    CASE $format
        WHEN 'conllu' THEN concat_ws(
            '|', 'Sense=' || replace(replace(replace(replace(sense, '%', '%25'), ' ', '%20'), '|', '%7C'), '=', '%3D'),
            'SenseConfidence=' || confidence
        )
        WHEN 'vertical' THEN _store.vertical_cell(sense) || chr(10)
        WHEN 'csv' THEN concat(_store.csv_cell(sense, $formula), ',', confidence, chr(10))
    END AS spelt
FROM query_table($tags)
WHERE sentence_id BETWEEN $first AND $last AND sense IS NOT NULL;

-- name: types_for_parquet
SELECT form, _store.lemma_of(form, lemma) AS lemma, pos, nullif(tag, '') AS tag, nullif(relation, '') AS relation
FROM _store.types
ORDER BY type_id;

-- name: types_for_conllu
-- The first release knew a later word of a multiword token only by its empty spelling.
SELECT
    prefix(written, ' ') AS spaced,
    continues OR written = '' AS continues,
    CASE WHEN spaced THEN ' ' || form ELSE form END AS spaced_form,
    _store.as_written(form, written) AS written,
    concat_ws(chr(9), form, _store.lemma_of(form, lemma), pos, _store.conllu_cell(tag), _store.conllu_cell(feats), '') AS before_head,
    concat_ws(chr(9), '', _store.conllu_cell(relation), '_', '') AS after_head
FROM _store.types
ORDER BY type_id;

-- name: types_for_vertical
SELECT
    prefix(written, ' ') AS spaced,
    _store.vertical_cell(concat_ws(chr(9), form, coalesce(nullif(tag, ''), pos), _store.lemma_of(form, lemma), pos, '')) AS vertical
FROM _store.types
ORDER BY type_id;

-- name: types_for_csv
SELECT
    concat_ws(',', _store.csv_cell(form, $formula), _store.csv_cell(own_lemma, $formula), pos, _store.csv_cell(tag, $formula), '') AS before_head,
    ',' || _store.csv_cell(relation, $formula) || ',' AS after_head
FROM (SELECT *, _store.lemma_of(form, lemma) AS own_lemma FROM _store.types)
ORDER BY type_id;
