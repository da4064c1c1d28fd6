CREATE OR REPLACE TEMP TABLE sense_places AS
SELECT sentence_id, position::INTEGER AS position, sense, per_mille / 1000 AS confidence
FROM _store.tags JOIN _store.profiles USING (inventory_id, ordinal)
WHERE inventory_id = $inventory AND sense = coalesce($sense, sense) AND per_mille / 1000 BETWEEN $least AND $most
