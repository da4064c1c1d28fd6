CREATE OR REPLACE TEMP VIEW scope_pairs AS FROM chosen_pairs;
CREATE OR REPLACE TEMP VIEW scope_counts AS FROM chosen_lemmas;
CREATE OR REPLACE TEMP VIEW scope_size AS
SELECT sum(frequency)::BIGINT AS words, true AS has_each_pair_once FROM chosen_lemmas WHERE is_word
