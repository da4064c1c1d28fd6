SELECT code, scale, vector FROM _store.vectors SEMI JOIN wanted_codes USING (code) WHERE model = $model
