SELECT count(*) FROM candidate_lines
