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
ORDER BY sentence_id
