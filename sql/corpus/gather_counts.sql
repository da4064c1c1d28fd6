-- Keep the workers' counts, now by lemma, until every batch is stored.
CREATE TEMP TABLE IF NOT EXISTS gathered_lemmas (lemma_id INTEGER, is_word BOOLEAN, frequency BIGINT);
CREATE TEMP TABLE IF NOT EXISTS gathered_pairs (verb_id INTEGER, collocate_id INTEGER, frequency BIGINT);

INSERT INTO gathered_lemmas
SELECT lemma_id, any_value(pos) <> 'PUNCT', sum(frequency)
FROM (SELECT type_id, sum(frequency) AS frequency FROM workers_types GROUP BY type_id)
JOIN _store.types USING (type_id)
GROUP BY lemma_id;

INSERT INTO gathered_pairs
SELECT verb.lemma_id, collocate.lemma_id, frequency
FROM workers_pairs
JOIN _store.types AS verb ON verb.type_id = verb_type
JOIN _store.types AS collocate ON collocate.type_id = collocate_type
