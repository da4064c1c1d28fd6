-- Choose the files that are new here, and name any that both databases have in different versions.
CREATE OR REPLACE TEMP TABLE merged_sources AS
SELECT theirs.* REPLACE (moved.path AS path), (SELECT coalesce(max(source_id), 0) FROM _store.sources) + source_id AS new_id
FROM query_table($sources) AS theirs
JOIN (SELECT unnest($ids::BIGINT[]) AS source_id, unnest($paths::VARCHAR[]) AS path) AS moved USING (source_id)
ANTI JOIN _store.sources AS ours
    ON ours.digest = theirs.digest AND ours.digest <> '' AND parse_filename(ours.path) = parse_filename(theirs.path);

SELECT name FROM merged_sources SEMI JOIN _store.sources USING (path) ORDER BY name LIMIT 1
