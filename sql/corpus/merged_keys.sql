SELECT type_id AS place, concat_ws(chr(9), form, lemma, pos, tag, relation, written) AS key FROM query_table($types)
