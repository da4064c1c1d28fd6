SELECT verb, sense, count(*), count(*) / sum(count(*)) OVER (PARTITION BY verb)
FROM sense_tags JOIN _store.sentences USING (sentence_id) SEMI JOIN chosen_documents USING (document_id)
WHERE verb IN $verbs
GROUP BY verb, sense
