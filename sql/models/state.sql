SELECT models.revision = corpus.revision, settings FROM _store.models, _store.corpus WHERE model = $model
