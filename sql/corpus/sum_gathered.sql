CREATE OR REPLACE TEMP TABLE chosen_lemmas AS
SELECT lemma_id, is_word, sum(frequency)::BIGINT AS frequency FROM gathered_lemmas GROUP BY ALL;
CREATE OR REPLACE TEMP TABLE chosen_pairs AS
SELECT verb_id, collocate_id, sum(frequency)::BIGINT AS frequency FROM gathered_pairs GROUP BY ALL;

DROP TABLE gathered_lemmas;
DROP TABLE gathered_pairs
