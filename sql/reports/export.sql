-- name: prepare_export
CREATE OR REPLACE TEMP TABLE exported_tags AS
SELECT sentence_id, position, sense, confidence FROM sense_tags WHERE $verbs IS NULL OR verb IN (SELECT unnest($verbs::VARCHAR[]));

CREATE OR REPLACE TEMP VIEW exported_tokens AS
SELECT
    document_id, sentence_id, position, form, _store.lemma_of(form, lemma) AS lemma, pos, nullif(tag, '') AS tag,
    nullif(head, -1) AS head, nullif(relation, '') AS relation, sense, confidence, _store.as_written(form, written) AS written
FROM _store.tokens
SEMI JOIN chosen_documents USING (document_id)
JOIN _store.types USING (type_id)
LEFT JOIN exported_tags USING (sentence_id, position);

CREATE OR REPLACE TEMP VIEW exported_table AS
SELECT name AS document, exported_tokens.* EXCLUDE (document_id, written)
FROM exported_tokens JOIN (SELECT document_id, name FROM _store.documents) USING (document_id);

-- name: count_chosen
SELECT count(*) FROM chosen_documents;

-- name: conllu_sentences
-- In MISC a space, a bar, an equals sign or a per cent sign in a sense's name is percent-encoded.
WITH spaced AS (
    SELECT *, NOT prefix(lead(written, 1, ' ') OVER (PARTITION BY sentence_id ORDER BY position), ' ') AS is_glued
    FROM exported_tokens
    WHERE sentence_id BETWEEN $first AND $last
)
SELECT
    document_id,
    concat(
        '# sent_id = s', sentence_id, chr(10),
        '# text = ', trim(string_agg(form || CASE WHEN is_glued THEN '' ELSE ' ' END, '' ORDER BY position)), chr(10),
        string_agg(
            concat_ws(
                chr(9), position, form, lemma, pos, coalesce(tag, '_'), '_', coalesce(head::VARCHAR, '_'), coalesce(relation, '_'), '_',
                coalesce(nullif(concat_ws(
                    '|',
                    'Sense=' || replace(replace(replace(replace(sense, '%', '%25'), ' ', '%20'), '|', '%7C'), '=', '%3D'),
                    'SenseConfidence=' || confidence,
                    CASE WHEN is_glued THEN 'SpaceAfter=No' END
                ), ''), '_')
            ),
            chr(10) ORDER BY position
        ),
        chr(10), chr(10)
    )
FROM spaced
GROUP BY document_id, sentence_id
ORDER BY sentence_id;

-- name: vertical_sentences
SELECT
    document_id,
    concat(
        '<s>', chr(10),
        string_agg(
            CASE WHEN prefix(written, ' ') OR position = 1 THEN '' ELSE '<g/>' || chr(10) END
            || replace(replace(replace(
                concat_ws(chr(9), form, coalesce(tag, pos), lemma, pos, coalesce(sense, '_')),
            '&', '&amp;'), '<', '&lt;'), '>', '&gt;'),
            chr(10) ORDER BY position
        ),
        chr(10), '</s>', chr(10)
    )
FROM exported_tokens
WHERE sentence_id BETWEEN $first AND $last
GROUP BY document_id, sentence_id
ORDER BY sentence_id;

-- name: chosen_metadata
FROM documents SEMI JOIN chosen_documents USING (document_id);

-- name: export_csv
-- Text that a spreadsheet would take for a formula gets an apostrophe.
CREATE OR REPLACE TEMP MACRO guarded(cell, formula) AS CASE WHEN regexp_matches(cell, formula) THEN '''' || cell ELSE cell END;

COPY (
    SELECT * REPLACE (
        guarded(document, $formula) AS document, guarded(form, $formula) AS form, guarded(lemma, $formula) AS lemma,
        guarded(tag, $formula) AS tag, guarded(relation, $formula) AS relation, guarded(sense, $formula) AS sense
    )
    FROM exported_table
    ORDER BY sentence_id, position
) TO $path (FORMAT csv, HEADER);

-- name: export_parquet
COPY (FROM exported_table ORDER BY sentence_id, position) TO $path (FORMAT parquet);
