SELECT class, name FROM _store.classes
