-- name: of_sources
SELECT document_id FROM _store.documents
WHERE source_id IN (SELECT unnest($sources::BIGINT[])) AND document_id <= coalesce($last::BIGINT, document_id);

-- name: fingerprints
FROM _store.fingerprints($documents);

-- name: marks
SELECT source_id, document_id, name, fingerprint, description, is_numbered FROM _store.fingerprints($documents)
UNION ALL
SELECT source_id, NULL, name, fingerprint, description, false FROM _store.removals WHERE source_id IN (SELECT unnest($sources))
ORDER BY source_id, document_id, name;

-- name: described_names
SELECT source_id, list(name) FROM _store.descriptions WHERE name <> '' GROUP BY source_id;

-- name: clear_removals
DELETE FROM _store.removals WHERE source_id IN (SELECT unnest($sources));

-- name: add_removals
INSERT INTO _store.removals SELECT source_id, name, fingerprint, description FROM query_table($marks);

-- name: rename
UPDATE _store.documents AS own SET name = new.name
FROM query_table($names) AS new WHERE own.document_id = new.document_id AND own.name <> new.name;

-- name: drop_descriptions
DELETE FROM _store.descriptions WHERE (source_id, name) NOT IN (
    SELECT (source_id, unnest([name, ''])) FROM _store.documents ANTI JOIN query_table($documents) USING (document_id)
) AND source_id IN (SELECT source_id FROM _store.documents SEMI JOIN query_table($documents) USING (document_id));

-- name: exports
-- Every export gives each document the field `file`, and all but those from a pipe `folder`.
SELECT document_id, source_id, name, metadata['file'] AS file FROM _store.documents
WHERE document_id > $last AND metadata['file'] IS NOT NULL
    AND (metadata['folder'] IS NOT NULL OR starts_with(metadata['file'], 'stdin-'));

-- name: has_exports_and_others
SELECT count(*) > 0 AND count(DISTINCT source_id) + (SELECT count(*) FROM _store.sources) > 2 FROM query_table($exports);

-- name: exported
WITH originals AS (
    SELECT source_id, document_id, name, fingerprint, document_id IN (SELECT document_id FROM query_table($exports)) AS is_export
    FROM query_table($marks)
    UNION ALL
    SELECT source_id, 0, name, fingerprint, false FROM _store.removals
),
exports AS (SELECT own.*, fingerprint FROM query_table($exports) AS own JOIN query_table($marks) USING (document_id))
SELECT document_id FROM exports
SEMI JOIN originals ON exports.fingerprint = originals.fingerprint AND exports.source_id <> originals.source_id
    AND (NOT is_export OR (originals.name = exports.name AND originals.document_id < exports.document_id))
UNION
SELECT document_id FROM exports
SEMI JOIN (SELECT originals.name, sources.name AS file FROM originals JOIN _store.sources USING (source_id)) USING (name, file)
WHERE source_id NOT IN (SELECT unnest($named::BIGINT[]));
