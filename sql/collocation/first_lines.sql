SELECT sentence_id, position, sense, confidence FROM keyed_lines ORDER BY key, sentence_id, position LIMIT $limit
