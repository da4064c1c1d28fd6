-- name: verb_slots
SELECT
    head_id,
    _store.relation_name(feature, marker.lemma, true) AS name,
    _store.slot_key(head_id, marker_id, feature, false),
    list(dependent_id),
    list(frequency)
FROM _store.relations LEFT JOIN _store.lemmas AS marker ON marker.lemma_id = marker_id
WHERE head_id IN (SELECT unnest($verbs::INTEGER[])) AND feature IN ('object', 'subject', 'prep_object')
    AND dependent_id IN (SELECT lemma_id FROM _store.lemmas WHERE class = 'NOUN')
GROUP BY head_id, feature, marker_id, marker.lemma
ORDER BY head_id, feature = 'prep_object', sum(frequency) * (1 + (feature = 'object')::INTEGER) DESC, name, marker_id;
