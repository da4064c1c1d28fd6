-- Narrow the chosen documents to those named, and return the names that matched none.
CREATE OR REPLACE TEMP TABLE named AS
SELECT given, document_id
FROM (SELECT unnest($names) AS given, unnest($paths) AS given_path), _store.documents
JOIN _store.sources USING (source_id)
SEMI JOIN chosen_documents USING (document_id)
WHERE given IN (documents.name, sources.name)
    OR path = given_path
    OR starts_with(sources.name, given || '/')
    OR starts_with(path, given_path || '/')
    OR (regexp_matches(given, '[*?]') AND (documents.name GLOB given OR path GLOB given_path));

CREATE OR REPLACE TEMP VIEW chosen_documents AS SELECT DISTINCT document_id FROM named;

SELECT unnest($names) EXCEPT SELECT given FROM named
