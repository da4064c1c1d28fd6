INSERT INTO _store.tags BY NAME FROM new_tags;

INSERT INTO _store.taggings
SELECT verb, inventory_id, revision, labels_found
FROM new_taggings JOIN _store.inventories USING (inventory_id), _store.corpus;

INSERT INTO _store.classifiers
SELECT inventory_id, start, classifier[start : start + 999]
FROM (SELECT *, unnest(range(1, octet_length(classifier) + 1, 1000)) AS start FROM new_taggings);

INSERT INTO _store.profiles
SELECT unnest($profiles::JSON::STRUCT(
    inventory_id BIGINT, ordinal INTEGER, sense VARCHAR, frequency BIGINT, share DOUBLE, substitutes VARCHAR[],
    objects VARCHAR[], subjects VARCHAR[], prepositions VARCHAR[], examples VARCHAR[], example_lines VARCHAR[]
)[], max_depth := 2)
