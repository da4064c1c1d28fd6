CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT candidate_lines.*, -(score + 4 * coalesce(confidence, 0)) AS key FROM candidate_lines JOIN example_scores USING (sentence_id)
