-- name: stage_new_text
-- A lemma that the corpus lacks has id 0.
CREATE OR REPLACE TEMP TABLE given_types AS
SELECT place AS type_id, given.* EXCLUDE (place), coalesce(lemma_id, 0) AS lemma_id
FROM _store.split_keys('new_keys') AS given
LEFT JOIN _store.lemmas ON counted_lemma = lemmas.lemma AND given.class = lemmas.class;

CREATE OR REPLACE TEMP TABLE given_sentences AS
SELECT sentence_id, list(type_id ORDER BY place) AS types, list(head ORDER BY place) AS heads
FROM new_tokens
GROUP BY sentence_id;
