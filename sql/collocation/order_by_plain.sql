CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT *, CASE $sort WHEN 'random' THEN hash(sentence_id * 65536 + position, $seed)::DOUBLE WHEN 'uncertain' THEN confidence END AS key
FROM candidate_lines
