"""The database file: opening, migrating, queries and stored models."""
