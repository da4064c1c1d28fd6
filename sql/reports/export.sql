-- name: count_chosen
SELECT count(*) FROM query_table($documents);

-- name: conllu_sentences
-- In MISC a space, a bar, an equals sign or a per cent sign in a sense's name is percent-encoded.
WITH spaced AS (
    SELECT *, NOT prefix(lead(written, 1, ' ') OVER (PARTITION BY sentence_id ORDER BY position), ' ') AS is_glued
    FROM _store.exported_tokens($documents, $tags)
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
FROM _store.exported_tokens($documents, $tags)
WHERE sentence_id BETWEEN $first AND $last
GROUP BY document_id, sentence_id
ORDER BY sentence_id;

-- name: chosen_metadata
FROM documents SEMI JOIN query_table($documents) USING (document_id);

-- name: export_csv
-- Text that a spreadsheet would take for a formula gets an apostrophe.
CREATE OR REPLACE TEMP MACRO guarded(cell, formula) AS CASE WHEN regexp_matches(cell, formula) THEN '''' || cell ELSE cell END;

COPY (
    SELECT * REPLACE (
        guarded(document, $formula) AS document, guarded(form, $formula) AS form, guarded(lemma, $formula) AS lemma,
        guarded(tag, $formula) AS tag, guarded(relation, $formula) AS relation, guarded(sense, $formula) AS sense
    )
    FROM _store.exported_table($documents, $tags)
    ORDER BY sentence_id, position
) TO $path (FORMAT csv, HEADER);

-- name: export_parquet
COPY (FROM _store.exported_table($documents, $tags) ORDER BY sentence_id, position) TO $path (FORMAT parquet);

-- name: tags
SELECT sentence_id, position, sense, confidence FROM sense_tags SEMI JOIN query_table($wanted) USING (word, pos);

-- name: dictionary_tags
SELECT sentence_id, position, sense, confidence FROM dictionary_tags WHERE dictionary = $name;
