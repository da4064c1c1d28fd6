INSERT INTO _store.documents
SELECT document_id, source_id, name, metadata::JSON::MAP(VARCHAR, VARCHAR) FROM new_documents
