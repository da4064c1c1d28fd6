-- name: choose_new_documents
CREATE OR REPLACE TEMP TABLE chosen_ids AS SELECT document_id FROM _store.documents WHERE document_id > $after;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids;

-- name: choose_sentences
CREATE OR REPLACE TEMP VIEW chosen_sentences AS
SELECT types FROM _store.sentences SEMI JOIN chosen_documents USING (document_id);
CREATE OR REPLACE TEMP VIEW countable_types AS SELECT type_id, lemma_id, pos FROM _store.types;

-- name: sum_gathered
CREATE OR REPLACE TEMP TABLE chosen_lemmas AS
SELECT lemma_id, is_word, sum(frequency)::BIGINT AS frequency FROM gathered_lemmas GROUP BY ALL;
CREATE OR REPLACE TEMP TABLE chosen_pairs AS
SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS frequency FROM gathered_pairs GROUP BY ALL;

DROP TABLE gathered_lemmas;
DROP TABLE gathered_pairs;

-- name: set_settings
UPDATE _store.corpus SET language = $language, tagger = $tagger, window_size = $size, window_side = $side;

-- name: clear_counts
DELETE FROM _store.pair_counts;
DELETE FROM _store.lemma_counts;
UPDATE _store.corpus SET words = 0, compacted_pairs = 0;
CREATE OR REPLACE TEMP TABLE chosen_ids AS SELECT document_id FROM _store.documents WHERE document_id <= $last;
CREATE OR REPLACE TEMP VIEW chosen_documents AS FROM chosen_ids;

-- name: remove_chosen
DELETE FROM _store.sentences WHERE document_id IN (FROM chosen_documents);
CREATE OR REPLACE TEMP TABLE emptied_sources AS
SELECT DISTINCT source_id FROM _store.documents SEMI JOIN chosen_documents USING (document_id);
CREATE OR REPLACE TEMP TABLE removed_ids AS FROM chosen_documents;
DELETE FROM _store.documents WHERE document_id IN (FROM removed_ids);

-- name: chosen_totals
SELECT
    (SELECT count(*) FROM chosen_documents) AS documents,
    (SELECT count(*) FROM chosen_sentences) AS sentences,
    (SELECT coalesce(sum(frequency), 0) FROM chosen_lemmas WHERE is_word) AS words,
    (SELECT coalesce(sum(frequency), 0) FROM chosen_pairs) AS pairs;

-- name: record_counts
-- Add the chosen counts to the ledgers, or take them out, and say whether the ledgers have doubled.
INSERT INTO _store.lemma_counts SELECT lemma_id, $sign * frequency FROM chosen_lemmas ORDER BY lemma_id;
INSERT INTO _store.pair_counts
SELECT verb_id, collocate_id, $sign * frequency FROM chosen_pairs ORDER BY verb_id, collocate_id;

UPDATE _store.corpus SET
    revision = revision + 1,
    words = words + $sign * (SELECT coalesce(sum(frequency), 0) FROM chosen_lemmas WHERE is_word),
    compacted_pairs = CASE compacted_pairs WHEN 0 THEN (SELECT count(*) FROM chosen_pairs) ELSE compacted_pairs END;

SELECT (SELECT count(*) FROM _store.pair_counts) > 2 * compacted_pairs FROM _store.corpus;

-- name: compact_counts
CREATE OR REPLACE TEMP TABLE chosen_pairs AS
SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS total FROM _store.pair_counts GROUP BY ALL HAVING total > 0;
DELETE FROM _store.pair_counts;
INSERT INTO _store.pair_counts FROM chosen_pairs ORDER BY verb_id, collocate_id;

CREATE OR REPLACE TEMP TABLE chosen_lemmas AS SELECT lemma_id, frequency FROM _store.frequencies;
DELETE FROM _store.lemma_counts;
INSERT INTO _store.lemma_counts FROM chosen_lemmas ORDER BY lemma_id;

UPDATE _store.corpus SET compacted_pairs = (SELECT count(*) FROM chosen_pairs);

-- name: drop_counts
DROP TABLE chosen_pairs;
DROP TABLE chosen_lemmas;

-- name: choose_named
-- Narrow the chosen documents to those named, and return the names that matched none.
CREATE OR REPLACE TEMP TABLE named AS
SELECT given, document_id
FROM (SELECT unnest($names) AS given, unnest($paths) AS given_path), _store.documents
JOIN _store.sources USING (source_id)
SEMI JOIN chosen_documents USING (document_id)
WHERE given IN (documents.name, sources.name)
    OR path = given_path
    OR starts_with(sources.name, given || '/')
    OR starts_with(path, given_path || '/')
    OR (regexp_matches(given, '[*?]') AND (documents.name GLOB given OR path GLOB given_path));

CREATE OR REPLACE TEMP VIEW chosen_documents AS SELECT DISTINCT document_id FROM named;

SELECT unnest($names) EXCEPT SELECT given FROM named;

-- name: forget_sources
-- A file that lost some of its documents no longer matches its digest, so ingesting it restores them.
UPDATE _store.sources SET digest = '' WHERE source_id IN (FROM emptied_sources);
DELETE FROM _store.sources
WHERE source_id IN (FROM emptied_sources) AND source_id NOT IN (SELECT source_id FROM _store.documents);
DELETE FROM _store.descriptions WHERE source_id NOT IN (SELECT source_id FROM _store.sources);
