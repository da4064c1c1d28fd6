DELETE FROM _store.relations;
CREATE OR REPLACE TEMP TABLE counted_relations AS FROM _store.relations
