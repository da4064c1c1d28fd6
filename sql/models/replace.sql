DELETE FROM _store.models WHERE model = $model;
DELETE FROM _store.arrays WHERE model = $model;
DELETE FROM _store.vectors WHERE model = $model;
INSERT INTO _store.models SELECT $model, revision, $settings FROM _store.corpus
