-- name: listing
SELECT
    _store.verb_of(word, pos) AS verb, senses.name AS sense, frequency, share,
    coalesce(substitutes, []) AS substitutes, coalesce(objects, []) AS objects, coalesce(subjects, []) AS subjects,
    coalesce(prepositions, []) AS prepositions, coalesce(examples, []) AS examples, coalesce(example_lines, []) AS example_lines,
    word, pos, sense_id, parent_id, definition, grammar, register, link,
    coalesce(modifiers, []) AS modifiers, coalesce(modifies, []) AS modifies, coalesce(verbs, []) AS verbs
FROM (SELECT unnest($words::VARCHAR[]) AS word, unnest($classes::VARCHAR[]) AS pos, generate_subscripts($words::VARCHAR[], 1) AS place)
JOIN _store.current_senses AS senses USING (word, pos)
LEFT JOIN (FROM _store.tagged_words WHERE NOT stale) USING (word, pos)
LEFT JOIN _store.profiles USING (basis, sense_id)
ORDER BY place, ordinal;

-- name: shares
SELECT sense_id, count(*), count(*) / sum(count(*)) OVER (PARTITION BY basis)
FROM _store.tagged_uses JOIN _store.sentences USING (sentence_id) SEMI JOIN query_table($documents) USING (document_id)
WHERE basis IN (SELECT basis FROM _store.taggings SEMI JOIN query_table($wanted) USING (word, pos))
GROUP BY basis, sense_id;

-- name: absent_labels
SELECT word, count(*) - labels_found AS absent
FROM _store.taggings SEMI JOIN query_table($wanted) USING (word, pos) JOIN _store.marks USING (word, pos)
WHERE removed IS NULL AND sense_id IS NOT NULL
GROUP BY word, pos, labels_found
HAVING absent > 0
ORDER BY word;
