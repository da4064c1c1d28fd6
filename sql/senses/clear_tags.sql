CREATE OR REPLACE TEMP TABLE old_taggings AS
SELECT inventory_id FROM _store.taggings WHERE verb IN (SELECT unnest($verbs::VARCHAR[]));
DELETE FROM _store.tags WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.profiles WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.classifiers WHERE inventory_id IN (FROM old_taggings);
DELETE FROM _store.taggings WHERE inventory_id IN (FROM old_taggings)
