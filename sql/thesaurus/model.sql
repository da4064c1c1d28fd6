-- name: class_names
SELECT class, name FROM _store.classes;
