-- name: lemmas_for_import
CREATE OR REPLACE TEMP TABLE imported_words AS SELECT unnest($lemmas::VARCHAR[]) AS lemma, unnest($classes::VARCHAR[]) AS class;

INSERT INTO _store.lemmas
SELECT (SELECT count(*) FROM _store.lemmas) + row_number() OVER (ORDER BY lemma, class), lemma, class
FROM imported_words ANTI JOIN _store.lemmas USING (lemma, class);

SELECT lemma, class, lemma_id FROM _store.lemmas SEMI JOIN imported_words USING (lemma, class);
