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
GROUP BY sentence_id, found.position, feature, marker_id, head_id
