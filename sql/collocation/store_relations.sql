-- In two steps, since DuckDB cannot group and sort at once in little memory.
CREATE OR REPLACE TEMP TABLE counted_relations AS
SELECT head_id, feature, marker_id, dependent_id, sum(frequency)::BIGINT FROM counted_relations GROUP BY ALL;

INSERT INTO _store.relations FROM counted_relations ORDER BY head_id, feature, marker_id, dependent_id;
DROP TABLE counted_relations
