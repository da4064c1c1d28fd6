WITH wanted AS (
    FROM _store.current_inventories WHERE $verbs IS NULL OR verb IN (SELECT unnest($verbs::VARCHAR[]))
)
SELECT verb, method, parts, labels, rules, settings, origin_id, inventory_id
FROM wanted
LEFT JOIN (
    SELECT inventory_id, list(struct_pack(sense, automatic_name, anchor, features, counts, idiom) ORDER BY ordinal) AS parts
    FROM _store.parts SEMI JOIN wanted USING (inventory_id) GROUP BY inventory_id
) USING (inventory_id)
LEFT JOIN (
    SELECT inventory_id, list(struct_pack(sense, sentence, start, features) ORDER BY ordinal) AS labels
    FROM _store.labels SEMI JOIN wanted USING (inventory_id) GROUP BY inventory_id
) USING (inventory_id)
LEFT JOIN (
    SELECT inventory_id, list(struct_pack(sense, pattern) ORDER BY ordinal) AS rules
    FROM _store.rules SEMI JOIN wanted USING (inventory_id) GROUP BY inventory_id
) USING (inventory_id)
ORDER BY verb
