-- name: current_inventories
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
ORDER BY verb;

-- name: has_inventory
SELECT count(*) > 0 FROM _store.inventories WHERE verb = $verb AND NOT undone;

-- name: next_inventory_id
SELECT coalesce(max(inventory_id), 0) + 1 FROM _store.inventories;

-- name: save_inventories
CREATE OR REPLACE TEMP TABLE new_inventories AS
SELECT unnest(document::JSON::STRUCT(
    inventory_id BIGINT, verb VARCHAR, origin_id BIGINT, method VARCHAR, settings VARCHAR,
    parts STRUCT(sense VARCHAR, automatic_name VARCHAR, anchor VARCHAR, features INTEGER[], counts INTEGER[], idiom INTEGER)[],
    labels STRUCT(sense VARCHAR, sentence VARCHAR, start INTEGER, features INTEGER[])[],
    rules STRUCT(sense VARCHAR, pattern VARCHAR)[]
))
FROM (SELECT unnest($documents::VARCHAR[]) AS document);

INSERT INTO _store.inventories
SELECT inventory_id, verb, origin_id, method, settings, $action, min(inventory_id) OVER (),
    date_trunc('second', make_timestamp(epoch_us(now()))), false
FROM new_inventories;

INSERT INTO _store.parts
SELECT inventory_id, generate_subscripts(parts, 1), unnest(parts, max_depth := 2) FROM new_inventories;
INSERT INTO _store.labels
SELECT inventory_id, generate_subscripts(labels, 1), unnest(labels, max_depth := 2) FROM new_inventories;
INSERT INTO _store.rules
SELECT inventory_id, generate_subscripts(rules, 1), unnest(rules, max_depth := 2) FROM new_inventories;
