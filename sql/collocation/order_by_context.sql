CREATE OR REPLACE TEMP TABLE keyed_lines AS
SELECT
    candidate_lines.*,
    list_select(forms, CASE $sort WHEN 'right' THEN types[position + 1 : position + 4] ELSE list_reverse(types[greatest(position - 4, 1) : position])[2:] END) AS key
FROM candidate_lines JOIN _store.sentences USING (sentence_id), (SELECT list(lower(form) ORDER BY type_id) AS forms FROM _store.types)
