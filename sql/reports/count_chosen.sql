SELECT count(*) FROM chosen_documents
