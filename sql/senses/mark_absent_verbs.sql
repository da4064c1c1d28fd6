-- A verb that the corpus no longer has keeps its senses, with no uses.
CREATE OR REPLACE TEMP TABLE absent AS
SELECT verb, inventory_id FROM _store.current_inventories
WHERE verb IN (SELECT unnest($verbs::VARCHAR[])) AND verb NOT IN (SELECT verb FROM _store.taggings);

INSERT INTO _store.taggings SELECT verb, inventory_id, revision, 0 FROM absent, _store.corpus;
INSERT INTO _store.profiles
SELECT inventory_id, row_number() OVER (PARTITION BY inventory_id ORDER BY min(ordinal)), sense, 0, 0, [], [], [], [], [], []
FROM _store.parts SEMI JOIN absent USING (inventory_id)
GROUP BY inventory_id, sense
