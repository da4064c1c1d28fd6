CREATE OR REPLACE TEMP TABLE candidate_places AS
WITH words AS (
    SELECT
        sentence_id, position, row_number() OVER (PARTITION BY sentence_id ORDER BY position) AS place,
        lower(_store.lemma_of(form, lemma)) = $collocate AS is_collocate, pos
    FROM _store.tokens SEMI JOIN candidate_places USING (sentence_id) JOIN _store.types USING (type_id)
    WHERE pos <> 'PUNCT'
),
collocates AS (
    -- A verb's pairs are with nouns and adverbs, so those come first if the word is ever one.
    FROM words WHERE is_collocate
    QUALIFY NOT $is_verb OR pos IN ('NOUN', 'PROPN', 'ADV') OR NOT bool_or(pos IN ('NOUN', 'PROPN', 'ADV')) OVER ()
)
SELECT DISTINCT own.sentence_id, own.position
FROM candidate_places JOIN words AS own USING (sentence_id, position)
JOIN collocates ON collocates.sentence_id = own.sentence_id
WHERE collocates.place - own.place BETWEEN $first AND $last AND collocates.place <> own.place
