CREATE OR REPLACE TEMP VIEW candidate_lines AS FROM candidate_places JOIN sense_places USING (sentence_id, position)
