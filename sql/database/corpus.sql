SELECT revision, language, tagger, window_size, window_side, words FROM _store.corpus
