FROM documents SEMI JOIN chosen_documents USING (document_id)
