-- name: start_relations
DELETE FROM _store.relations;
CREATE OR REPLACE TEMP TABLE counted_relations AS FROM _store.relations;

-- name: count_relations
INSERT INTO counted_relations
WITH some_sentences AS (FROM _store.sentences WHERE sentence_id BETWEEN $first AND $last)
SELECT head_id, feature, marker_id, dependent_id, count(*)
FROM _store.relation_rows('some_sentences')
GROUP BY ALL;

-- name: store_relations
-- In two steps, since DuckDB cannot group and sort at once in little memory.
CREATE OR REPLACE TEMP TABLE counted_relations AS
SELECT head_id, feature, marker_id, dependent_id, sum(frequency)::BIGINT FROM counted_relations GROUP BY ALL;

INSERT INTO _store.relations FROM counted_relations ORDER BY head_id, feature, marker_id, dependent_id;
DROP TABLE counted_relations;

-- name: find_relations
CREATE OR REPLACE TEMP TABLE word_places AS
SELECT sentence_id, position
FROM _store.tokens SEMI JOIN chosen_documents USING (document_id)
WHERE type_id IN (SELECT type_id FROM _store.types WHERE lemma_id = $lemma);

CREATE OR REPLACE TEMP VIEW word_sentences AS FROM _store.sentences SEMI JOIN word_places USING (sentence_id);

-- Where the word is the dependent, its place is the one nearest to the head.
CREATE OR REPLACE TEMP TABLE word_relations AS
WITH found AS MATERIALIZED (
    FROM _store.relation_rows('word_sentences') WHERE $lemma IN (head_id, dependent_id)
)
SELECT sentence_id, position, feature, marker_id, dependent_id AS collocate_id, true AS from_head
FROM found WHERE head_id = $lemma
UNION ALL
SELECT sentence_id, arg_min(word_places.position, abs(word_places.position - found.position - 0.1)), feature, marker_id, head_id, false
FROM found JOIN word_places USING (sentence_id)
WHERE dependent_id = $lemma
GROUP BY sentence_id, found.position, feature, marker_id, head_id;
