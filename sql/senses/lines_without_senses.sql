CREATE OR REPLACE TEMP VIEW candidate_lines AS SELECT *, NULL::VARCHAR AS sense, NULL::DOUBLE AS confidence FROM candidate_places
