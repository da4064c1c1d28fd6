-- Text as each kind of export has to spell it.

-- What a spreadsheet would take for a formula gets an apostrophe.
CREATE MACRO _store.guarded(cell, formula) AS CASE WHEN regexp_matches(cell, formula) THEN '''' || cell ELSE cell END;
CREATE MACRO _store.csv_cell(cell, formula) AS CASE
    WHEN regexp_matches(cell, '[",#\n\r]') THEN '"' || replace(_store.guarded(cell, formula), '"', '""') || '"'
    ELSE coalesce(_store.guarded(cell, formula), '')
END;

CREATE MACRO _store.vertical_cell(cell) AS replace(replace(replace(cell, '&', '&amp;'), '<', '&lt;'), '>', '&gt;');

CREATE MACRO _store.conllu_cell(cell) AS CASE cell WHEN '' THEN '_' ELSE cell END;
