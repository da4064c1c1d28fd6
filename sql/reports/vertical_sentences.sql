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
ORDER BY sentence_id
