-- The public views of the corpus and its counts, and the association scores.

CREATE MACRO _store.word_class(pos) AS CASE pos WHEN 'PROPN' THEN 'NOUN' ELSE pos END;
CREATE MACRO _store.lemma_of(form, lemma) AS CASE lemma WHEN '' THEN form ELSE lemma END;
CREATE MACRO _store.as_written(form, written) AS CASE written WHEN ' ' THEN ' ' || form ELSE written END;

-- Readers deliver each type as one tab-separated key, which is empty for what is no token.
CREATE MACRO _store.split_keys(keys) AS TABLE
SELECT
    place, cells[1] AS form, cells[2] AS lemma, cells[3] AS pos, cells[4] AS tag,
    cells[5] AS relation, cells[6] AS written, coalesce(cells[7], '') AS feats, coalesce(cells[8], '') <> '' AS continues,
    lower(_store.lemma_of(cells[1], cells[2])) AS counted_lemma,
    _store.word_class(cells[3]) AS class
FROM (SELECT place, string_split(key::VARCHAR, chr(9)) AS cells FROM query_table(keys) WHERE key <> '');

-- A document's name, once its file has another.
CREATE MACRO _store.renamed(name, old_file, new_file) AS
    CASE WHEN name = old_file OR starts_with(name, old_file || '#') THEN new_file || name[length(old_file) + 1:] ELSE name END;

-- What identifies each of these documents. Spacing, tags and the order of sentences play no part.
CREATE MACRO _store.fingerprints(document_rows) AS TABLE
WITH texts AS (
    SELECT document_id, sum(md5_number_lower(list_aggregate(list_select(forms, types), 'string_agg', ''))::HUGEINT) AS total
    FROM (SELECT document_id, types FROM _store.sentences UNION ALL SELECT document_id, types FROM _store.set_aside)
    SEMI JOIN query_table(document_rows) USING (document_id),
        (SELECT list(form ORDER BY type_id) AS forms FROM _store.types)
    GROUP BY document_id
)
SELECT
    source_id, document_id, name, coalesce(total, 0)::VARCHAR AS fingerprint,
    md5(list_sort(list_transform(map_entries(metadata), lambda entry: entry.key || '=' || entry.value))::VARCHAR) AS description,
    regexp_matches(name, '#\d+$') AND metadata['id'] IS NULL AS is_numbered
FROM _store.documents SEMI JOIN query_table(document_rows) USING (document_id) LEFT JOIN texts USING (document_id);

CREATE OR REPLACE MACRO mi(pair, first, second, words) AS
    log2(pair::DOUBLE * words / (first::DOUBLE * second));
COMMENT ON MACRO mi IS 'Mutual information in bits, from the frequencies of a pair and its two words, and N';

CREATE OR REPLACE MACRO log_dice(pair, first, second) AS
    14 + log2(2 * pair::DOUBLE / (first::DOUBLE + second));
COMMENT ON MACRO log_dice IS 'logDice, from the frequencies of a pair and its two words';

CREATE OR REPLACE MACRO t_score(pair, first, second, words) AS
    (pair - first::DOUBLE * second / words) / sqrt(pair);
COMMENT ON MACRO t_score IS 't-score, from the frequencies of a pair and its two words, and N';

CREATE MACRO _store.x_ln_x(x) AS CASE WHEN x = 0 THEN 0 ELSE x::DOUBLE * ln(x) END;
CREATE OR REPLACE MACRO log_likelihood(pair, first, second, total) AS greatest(0, 2 * (
    _store.x_ln_x(pair) + _store.x_ln_x(first - pair) + _store.x_ln_x(second - pair)
    + _store.x_ln_x(total - first - second + pair) + _store.x_ln_x(total)
    - _store.x_ln_x(first) - _store.x_ln_x(total - first)
    - _store.x_ln_x(second) - _store.x_ln_x(total - second)
));
COMMENT ON MACRO log_likelihood IS 'Log-likelihood (G2), from a pair''s frequency, the totals of the pairs with each of its words, and the total of all pairs';

CREATE VIEW _store.described_documents AS
SELECT
    document_id,
    documents.name,
    sources.name AS file,
    nullif(folder, '') AS folder,
    map_concat(documents.metadata, coalesce(of_file.metadata, MAP {}), coalesce(own.metadata, MAP {})) AS metadata
FROM _store.documents
JOIN _store.sources USING (source_id)
LEFT JOIN _store.descriptions AS of_file ON of_file.source_id = sources.source_id AND of_file.name = ''
LEFT JOIN _store.descriptions AS own ON own.source_id = sources.source_id AND own.name = documents.name;

-- Each change to the corpus defines this view again, with a column for each metadata field.
CREATE VIEW IF NOT EXISTS documents AS SELECT document_id, name, file, folder FROM _store.described_documents;
COMMENT ON VIEW documents IS 'One row for each document, with a typed column for each metadata field';

CREATE VIEW _store.tokens AS
SELECT
    sentence_id,
    document_id,
    generate_subscripts(types, 1)::INTEGER AS position,
    unnest(types) AS type_id,
    unnest(heads) AS head
FROM _store.sentences;

CREATE OR REPLACE VIEW tokens AS
SELECT
    sentence_id,
    position,
    form,
    _store.lemma_of(form, lemma) AS lemma,
    pos,
    nullif(tag, '') AS tag,
    head,
    nullif(relation, '') AS relation
FROM _store.tokens JOIN _store.types USING (type_id);
COMMENT ON VIEW tokens IS 'One row for each token, with its dependency arc where the corpus has them';

CREATE OR REPLACE VIEW sentences AS
SELECT sentence_id, document_id, ltrim(array_to_string(list_select(spellings, types), '')) AS text
FROM _store.sentences, (
    SELECT list(_store.as_written(form, written) ORDER BY type_id) AS spellings FROM _store.types
);
COMMENT ON VIEW sentences IS 'One row for each sentence, spaced as written';

CREATE VIEW _store.frequencies AS
SELECT lemma_id, lemma, class, frequency
FROM _store.lemmas JOIN (
    SELECT lemma_id, sum(frequency)::BIGINT AS frequency FROM _store.lemma_counts GROUP BY lemma_id
) USING (lemma_id)
WHERE frequency > 0;

CREATE OR REPLACE VIEW frequencies AS SELECT lemma, class AS pos, frequency FROM _store.frequencies;
COMMENT ON VIEW frequencies IS 'The frequency of each lower-cased lemma in each word class';

CREATE OR REPLACE VIEW pairs AS
WITH counts AS (
    SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS frequency
    FROM _store.pair_counts
    GROUP BY verb_id, collocate_id
    HAVING sum(frequency) > 0
)
SELECT
    verb.lemma AS verb,
    collocate.lemma AS collocate,
    collocate.class AS collocate_pos,
    counts.frequency,
    verb.frequency AS verb_frequency,
    collocate.frequency AS collocate_frequency,
    mi(counts.frequency, verb.frequency, collocate.frequency, words) AS mi,
    log_dice(counts.frequency, verb.frequency, collocate.frequency) AS log_dice,
    t_score(counts.frequency, verb.frequency, collocate.frequency, words) AS t_score
FROM counts
JOIN _store.frequencies AS verb ON verb.lemma_id = verb_id
JOIN _store.frequencies AS collocate ON collocate.lemma_id = collocate_id
CROSS JOIN _store.corpus;
COMMENT ON VIEW pairs IS 'Each verb with each noun or adverb in its window, with no threshold applied';

CREATE OR REPLACE VIEW corpus AS SELECT language, tagger, window_size, window_side, words, revision FROM _store.corpus;
COMMENT ON VIEW corpus IS 'One row: the settings of the database, and N, its number of words';
