-- name: old_taggings
SELECT basis FROM _store.taggings SEMI JOIN query_table($wanted) USING (word, pos);

-- name: clear
DELETE FROM _store.tagged_uses WHERE basis IN (FROM query_table($old));
DELETE FROM _store.profiles WHERE basis IN (FROM query_table($old));
DELETE FROM _store.taggings WHERE basis IN (FROM query_table($old));

-- name: add_tags
INSERT INTO _store.tagged_uses BY NAME FROM query_table($tags) WHERE sense_id <> $excluded;

-- name: store
INSERT INTO _store.taggings BY NAME
SELECT word, pos, basis, revision, labels_found
FROM query_table($taggings) JOIN _store.current_entries USING (basis), _store.corpus;

INSERT INTO _store.profiles BY NAME
SELECT unnest($profiles::JSON::STRUCT(
    basis BIGINT, sense_id INTEGER, name VARCHAR, frequency BIGINT, share DOUBLE, substitutes VARCHAR[],
    objects VARCHAR[], subjects VARCHAR[], prepositions VARCHAR[], modifiers VARCHAR[], modifies VARCHAR[],
    verbs VARCHAR[], examples VARCHAR[], example_lines VARCHAR[]
)[], max_depth := 2);

-- name: mark_unused
-- A word that the corpus no longer has keeps its senses, with no uses.
INSERT INTO _store.taggings BY NAME
SELECT word, pos, basis, revision, 0 AS labels_found FROM (FROM _store.current_entries SEMI JOIN query_table($wanted) USING (word, pos)), _store.corpus;

INSERT INTO _store.profiles BY NAME
SELECT basis, sense_id, name, 0 AS frequency, 0 AS share
FROM _store.current_entries SEMI JOIN query_table($wanted) USING (word, pos) JOIN _store.current_senses USING (word, pos);
