-- name: lemmas_named
SELECT lemma_id, lemma, class, sum(frequency)::BIGINT AS total
FROM _store.lemmas JOIN _store.lemma_counts USING (lemma_id)
WHERE lemma IN $words AND class = coalesce($word_class, class)
GROUP BY ALL
HAVING total > 0
ORDER BY total DESC, class;

-- name: clear_tags
CREATE OR REPLACE TEMP TABLE old_taggings AS
SELECT inventory_id FROM _store.taggings WHERE verb IN (SELECT unnest($verbs::VARCHAR[]));
DELETE FROM _store.tags WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.profiles WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.classifiers WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.taggings WHERE inventory_id IN (FROM old_taggings);

-- name: mark_absent_verbs
-- A verb that the corpus no longer has keeps its senses, with no uses.
CREATE OR REPLACE TEMP TABLE absent AS
SELECT verb, inventory_id FROM _store.current_inventories
WHERE verb IN (SELECT unnest($verbs::VARCHAR[])) AND verb NOT IN (SELECT verb FROM _store.taggings);

INSERT INTO _store.taggings SELECT verb, inventory_id, revision, 0 FROM absent, _store.corpus;
INSERT INTO _store.profiles
SELECT inventory_id, row_number() OVER (PARTITION BY inventory_id ORDER BY min(ordinal)), sense, 0, 0, [], [], [], [], [], []
FROM _store.parts SEMI JOIN absent USING (inventory_id)
GROUP BY inventory_id, sense;

-- name: store_tags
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
)[], max_depth := 2);
