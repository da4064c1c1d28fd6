CREATE OR REPLACE TEMP TABLE chosen_pairs AS
SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS total FROM _store.pair_counts GROUP BY ALL HAVING total > 0;
DELETE FROM _store.pair_counts;
INSERT INTO _store.pair_counts FROM chosen_pairs ORDER BY verb_id, collocate_id;

CREATE OR REPLACE TEMP TABLE chosen_lemmas AS SELECT lemma_id, frequency FROM _store.frequencies;
DELETE FROM _store.lemma_counts;
INSERT INTO _store.lemma_counts FROM chosen_lemmas ORDER BY lemma_id;

UPDATE _store.corpus SET compacted_pairs = (SELECT count(*) FROM chosen_pairs)
