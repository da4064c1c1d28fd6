UPDATE _store.corpus SET language = $language, tagger = $tagger, window_size = $size, window_side = $side
