CREATE OR REPLACE TEMP TABLE content_words AS
SELECT lemma_id, frequency, (row_number() OVER (ORDER BY frequency DESC, lemma, class) - 1)::INTEGER AS word
FROM _store.frequencies
WHERE class IN ('NOUN', 'VERB', 'ADJ') AND regexp_matches(lemma, '^\pL.|^\p{Lo}')
ORDER BY word
LIMIT $limit;

SELECT lemma_id, frequency FROM content_words ORDER BY word
