CREATE OR REPLACE TEMP TABLE merged_descriptions AS
SELECT source_id, name, map_concat(coalesce(old.metadata, MAP {}), new.metadata::JSON::MAP(VARCHAR, VARCHAR)) AS metadata
FROM new_descriptions AS new LEFT JOIN _store.descriptions AS old USING (source_id, name);

DELETE FROM _store.descriptions WHERE (source_id, name) IN (SELECT (source_id, name) FROM merged_descriptions);
INSERT INTO _store.descriptions FROM merged_descriptions
