INSERT INTO _store.sentences BY NAME FROM new_sentences
