-- The thesaurus. Its classes are numbered from 0: the leaves first, then each level up to the root.

-- A slot is a relation to one word, such as being the object of `eat`, packed into one number.
CREATE MACRO _store.slot_features() AS ['object', 'subject', 'prep_object', 'adjective', 'compound', 'conjunct'];
CREATE MACRO _store.slot_key(word_id, marker_id, feature, noun_is_head) AS
    (word_id::BIGINT << 32) + (marker_id::BIGINT << 4)
    + 2 * list_position(_store.slot_features(), feature) + (noun_is_head AND feature <> 'conjunct')::BIGINT;

CREATE VIEW _store.thesaurus_state AS
SELECT models.revision <> corpus.revision AS stale FROM _store.models, _store.corpus WHERE model = 'thesaurus';

CREATE OR REPLACE VIEW classes AS SELECT class, level, name, probability, stale FROM _store.classes, _store.thesaurus_state;
COMMENT ON VIEW classes IS 'The thesaurus''s classes, with leaves at level 0; stale if the corpus has changed since';

CREATE OR REPLACE VIEW word_classes AS
SELECT lemma AS word, class, name AS class_name, memberships.probability, word_probability, stale
FROM _store.memberships
JOIN (SELECT lemma_id, lemma FROM _store.lemmas) USING (lemma_id)
JOIN _store.classes USING (class)
CROSS JOIN _store.thesaurus_state;
COMMENT ON VIEW word_classes IS 'The leaf classes of each noun: probability is P(class | word), word_probability is P(word | class)';

CREATE OR REPLACE VIEW class_arcs AS
SELECT parent, child, above.name AS parent_name, below.name AS child_name, arcs.probability, parent_probability, stale
FROM _store.arcs
JOIN _store.classes AS above ON above.class = parent
JOIN _store.classes AS below ON below.class = child
CROSS JOIN _store.thesaurus_state;
COMMENT ON VIEW class_arcs IS 'The arcs between classes: probability is P(child | parent), parent_probability is P(parent | child)';
