-- name: marked_lines
SELECT DISTINCT sentence, start FROM _store.marks;

-- name: going
SELECT sentence_id
FROM _store.sentences SEMI JOIN query_table($sentences) USING (sentence_id) SEMI JOIN query_table($documents) USING (document_id);

-- name: marks_on
SELECT word, sentence, removed IS NULL FROM _store.marks SEMI JOIN query_table($lines) USING (sentence) ORDER BY ALL;

-- name: drop_marks
DELETE FROM _store.marks WHERE sentence IN (FROM query_table($lines));

-- name: losers
SELECT group_id, list((sentence_id, position) ORDER BY ordinal)
FROM _store.exemplars JOIN _store.sentences USING (sentence_id)
GROUP BY group_id
HAVING count_if(document_id NOT IN (SELECT document_id FROM query_table($documents))) < least($least, count(*))
ORDER BY group_id;

-- name: forget
-- Evidence quotes the old text, so it waits for the next tagging.
UPDATE _store.profiles SET substitutes = [], objects = [], subjects = [], prepositions = [], modifiers = [], modifies = [], verbs = [], examples = [], example_lines = [];
DELETE FROM _store.exemplars WHERE sentence_id IS NOT NULL AND sentence_id NOT IN (SELECT sentence_id FROM _store.sentences);

SELECT group_id
FROM (SELECT DISTINCT group_id FROM _store.sense_groups)
ANTI JOIN (SELECT group_id FROM _store.exemplars GROUP BY group_id HAVING count(*) >= $least) USING (group_id)
ANTI JOIN _store.cues USING (group_id);
