-- name: commonest_words
SELECT lemma_id, lemma FROM _store.frequencies
WHERE class <> 'PUNCT' AND lemma_id NOT IN (SELECT unnest($hidden::INTEGER[]))
ORDER BY frequency DESC, lemma, class
LIMIT $limit;

-- name: word_stream
-- The words in order; of a very large corpus, a share of its passages.
SELECT document_id::INTEGER AS document_id, unnest(words) AS lemma_id
FROM (
    SELECT sentence_id, document_id, list_filter(list_select(ids, types), lambda id: id > 0) AS words
    FROM _store.sentences, (SELECT list(CASE pos WHEN 'PUNCT' THEN 0 ELSE lemma_id END ORDER BY type_id) AS ids FROM _store.types)
    WHERE hash(sentence_id // 1000) % 1000 < $share * 1000
    ORDER BY sentence_id
);
