-- Text that a spreadsheet would take for a formula gets an apostrophe.
CREATE OR REPLACE TEMP MACRO guarded(cell, formula) AS CASE WHEN regexp_matches(cell, formula) THEN '''' || cell ELSE cell END;

COPY (
    SELECT * REPLACE (
        guarded(document, $formula) AS document, guarded(form, $formula) AS form, guarded(lemma, $formula) AS lemma,
        guarded(tag, $formula) AS tag, guarded(relation, $formula) AS relation, guarded(sense, $formula) AS sense
    )
    FROM exported_table
    ORDER BY sentence_id, position
) TO $path (FORMAT csv, HEADER)
