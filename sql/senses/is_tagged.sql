SELECT NOT stale FROM _store.tagged_verbs WHERE verb = $verb
