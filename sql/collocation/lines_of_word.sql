CREATE OR REPLACE TEMP TABLE word_types AS SELECT type_id FROM _store.types WHERE lemma_id = $lemma;

-- Positions are worked out only for the sentences that have the word.
CREATE OR REPLACE TEMP TABLE candidate_places AS
SELECT sentence_id, position
FROM (
    SELECT sentence_id, document_id, unnest(types) AS type_id, generate_subscripts(types, 1)::INTEGER AS position
    FROM (
        FROM _store.sentences
        WHERE sentence_id IN (
            SELECT sentence_id FROM (SELECT sentence_id, unnest(types) AS type_id FROM _store.sentences) SEMI JOIN word_types USING (type_id)
        )
    )
)
SEMI JOIN word_types USING (type_id)
SEMI JOIN chosen_documents USING (document_id)
