-- Add the chosen counts to the ledgers, or take them out, and say whether the ledgers have doubled.
INSERT INTO _store.lemma_counts SELECT lemma_id, $sign * frequency FROM chosen_lemmas ORDER BY lemma_id;
INSERT INTO _store.pair_counts
SELECT verb_id, collocate_id, $sign * frequency FROM chosen_pairs ORDER BY verb_id, collocate_id;

UPDATE _store.corpus SET
    revision = revision + 1,
    words = words + $sign * (SELECT coalesce(sum(frequency), 0) FROM chosen_lemmas WHERE is_word),
    compacted_pairs = CASE compacted_pairs WHEN 0 THEN (SELECT count(*) FROM chosen_pairs) ELSE compacted_pairs END;

SELECT (SELECT count(*) FROM _store.pair_counts) > 2 * compacted_pairs FROM _store.corpus
