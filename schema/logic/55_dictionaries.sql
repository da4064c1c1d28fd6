-- Dictionaries and their tags.

CREATE OR REPLACE VIEW definitions AS
SELECT
    dictionaries.name AS dictionary, word, nullif(pos, '') AS pos, id AS sense, parent, meanings.name, definition,
    grammar, register, examples, synonyms
FROM _store.meanings JOIN _store.dictionaries USING (dictionary_id);
COMMENT ON VIEW definitions IS 'The senses of each dictionary, under its own ids';

CREATE OR REPLACE VIEW dictionary_tags AS
SELECT
    sentence_id, position::INTEGER AS position, last_position::INTEGER AS last_position, dictionaries.name AS dictionary,
    word, nullif(pos, '') AS pos, id AS sense, definition, per_mille / 1000 AS confidence
FROM _store.dictionary_tags JOIN _store.meanings USING (dictionary_id, place) JOIN _store.dictionaries USING (dictionary_id)
WHERE sentence_id IN (SELECT sentence_id FROM _store.sentences);
COMMENT ON VIEW dictionary_tags IS 'The sense of each word or phrase that `wsddb tag --dictionary` has tagged';
