SELECT verb, sense, frequency, share, substitutes, objects, subjects, prepositions, examples, example_lines
FROM _store.taggings JOIN _store.profiles USING (inventory_id)
JOIN (SELECT unnest($verbs::VARCHAR[]) AS verb, generate_subscripts($verbs::VARCHAR[], 1) AS place) USING (verb)
ORDER BY place, ordinal
