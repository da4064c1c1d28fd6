DELETE FROM word_relations WHERE (sentence_id, position) NOT IN (SELECT (sentence_id, position::INTEGER) FROM sense_places)
