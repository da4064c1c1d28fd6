CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM sense_places
