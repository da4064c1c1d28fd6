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
SELECT inventory_id, generate_subscripts(rules, 1), unnest(rules, max_depth := 2) FROM new_inventories
