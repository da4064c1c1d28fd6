-- A passage is two sentences of one document, with at most 30 content words from each.
SELECT passage, unnest(words[1:30]) AS word
FROM (
    SELECT
        sentence_id // 2 + document_id AS passage,
        list_filter(list_select(numbers, types), lambda word: word IS NOT NULL) AS words
    FROM _store.sentences, (
        SELECT list(word ORDER BY type_id) AS numbers FROM _store.types LEFT JOIN content_words USING (lemma_id)
    )
    WHERE hash(sentence_id // 1000) % 1000 < $share * 1000
)
