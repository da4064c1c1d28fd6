-- name: store_classes
DELETE FROM _store.classes;
DELETE FROM _store.memberships;
DELETE FROM _store.arcs;

INSERT INTO _store.classes
SELECT new_classes.class, level, string_agg(lemma, ', ' ORDER BY rank), probability
FROM query_table($classes) AS new_classes JOIN query_table($names) USING (class) JOIN _store.lemmas USING (lemma_id)
GROUP BY new_classes.class, level, probability
ORDER BY new_classes.class;

INSERT INTO _store.memberships BY NAME FROM query_table($memberships);
INSERT INTO _store.arcs BY NAME FROM query_table($arcs);
