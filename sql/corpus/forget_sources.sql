-- A file that lost some of its documents no longer matches its digest, so ingesting it restores them.
UPDATE _store.sources SET digest = '' WHERE source_id IN (FROM emptied_sources);
DELETE FROM _store.sources
WHERE source_id IN (FROM emptied_sources) AND source_id NOT IN (SELECT source_id FROM _store.documents);
DELETE FROM _store.descriptions WHERE source_id NOT IN (SELECT source_id FROM _store.sources)
