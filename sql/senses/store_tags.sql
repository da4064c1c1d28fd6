INSERT INTO _store.tags BY NAME FROM new_tags;

INSERT INTO _store.taggings
SELECT verb, inventory_id, revision, classifier, labels_found
FROM new_taggings JOIN _store.inventories USING (inventory_id), _store.corpus;

INSERT INTO _store.profiles
SELECT unnest($profiles::JSON::STRUCT(
    inventory_id BIGINT, ordinal INTEGER, sense VARCHAR, frequency BIGINT, share DOUBLE, substitutes VARCHAR[],
    objects VARCHAR[], subjects VARCHAR[], prepositions VARCHAR[], examples VARCHAR[], example_lines VARCHAR[]
)[], max_depth := 2)
