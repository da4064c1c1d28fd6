UPDATE _store.corpus SET last_document = $document, last_sentence = $sentence
