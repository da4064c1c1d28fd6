-- Senses, labels and tags.

CREATE VIEW _store.current_inventories AS
FROM _store.inventories
WHERE inventory_id IN (SELECT max(inventory_id) FROM _store.inventories WHERE NOT undone GROUP BY verb);

CREATE VIEW _store.tagged_verbs AS
SELECT
    verb,
    taggings.inventory_id,
    taggings.revision <> corpus.revision OR taggings.inventory_id <> current.inventory_id AS stale
FROM _store.taggings JOIN _store.current_inventories AS current USING (verb), _store.corpus;

CREATE OR REPLACE VIEW pvn AS
SELECT
    verb, coalesce(sense, pvn.anchor) AS sense, noun, noun_frequency, pair_frequency, mi, sense_frequency, sense_mi,
    pvn.revision <> corpus.revision AS stale
FROM _store.pvn
JOIN _store.current_inventories AS current USING (origin_id)
LEFT JOIN (
    SELECT inventory_id, anchor, arg_min(sense, ordinal) AS sense FROM _store.parts GROUP BY inventory_id, anchor
) AS parts ON parts.inventory_id = current.inventory_id AND parts.anchor = pvn.anchor
CROSS JOIN _store.corpus
ORDER BY verb, pvn.ordinal;
COMMENT ON VIEW pvn IS 'The nouns that mark each sense of each clustered verb; stale if the corpus has changed since';

CREATE OR REPLACE VIEW senses AS
WITH named AS (
    SELECT verb, inventory_id, method, sense, min(ordinal) AS ordinal, list(DISTINCT anchor ORDER BY anchor) FILTER (anchor <> 'residue') AS anchors
    FROM _store.current_inventories JOIN _store.parts USING (inventory_id)
    GROUP BY verb, inventory_id, method, sense
)
SELECT
    verb, sense, method, anchors, frequency, share, substitutes, objects, subjects, prepositions, examples,
    coalesce(stale, true) AS stale
FROM named
LEFT JOIN _store.profiles USING (inventory_id, sense)
LEFT JOIN _store.tagged_verbs USING (verb, inventory_id)
ORDER BY verb, named.ordinal;
COMMENT ON VIEW senses IS 'The current senses of each verb; stale until `wsddb tag` has worked out their evidence';

CREATE OR REPLACE VIEW sense_tags AS
SELECT sentence_id, position::INTEGER AS position, verb, sense, per_mille / 1000 AS confidence, labelled, stale
FROM _store.tags
JOIN _store.tagged_verbs USING (inventory_id)
JOIN _store.profiles USING (inventory_id, ordinal)
WHERE sentence_id IN (SELECT sentence_id FROM _store.sentences);
COMMENT ON VIEW sense_tags IS 'The sense of each occurrence of each tagged verb; stale if its inventory or the corpus has changed since';

CREATE OR REPLACE VIEW labels AS
SELECT verb, sense, sentence, start, NULL AS pattern FROM _store.labels JOIN _store.current_inventories USING (inventory_id)
UNION ALL
SELECT verb, sense, NULL, NULL, pattern FROM _store.rules JOIN _store.current_inventories USING (inventory_id);
COMMENT ON VIEW labels IS 'The user''s labels, of sentences and of patterns';
